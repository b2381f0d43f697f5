#pragma once

#include <trowel/formats/export_stream.hpp>
#include <trowel/rules/game.hpp>

#include <memory>

// Scripts that restore what they were written from. The same world always gives the same bytes.
namespace trowel {

/// The whole world, for `Interpreter::play`. It spells out each piece's slots, as a world file does, so that it still
/// loads after the palette has lost that piece.
[[nodiscard]] std::string save_script(const World& world, const Game& game);

/// The whole world, as `trowel export` writes it. The world and the game must outlive the stream.
[[nodiscard]] std::unique_ptr<ExportStream> stream_script(const World& world, const Game& game);

/// A script of only these objects, without ids and placed by nobody. The game must outlive the stream.
[[nodiscard]] std::unique_ptr<ExportStream> stream_script(ObjectList objects, const Game& game);

}  // namespace trowel
