#pragma once

#include "formats/export_stream.hpp"

#include <trowel/rules/game.hpp>
#include <trowel/world/world.hpp>

#include <memory>

// Scripts that restore what they were written from. The same world always gives the same bytes.
namespace trowel::json {

[[nodiscard]] std::string script_of(const World& world, const Game& game);

/// The world and the game must outlive the stream.
[[nodiscard]] std::unique_ptr<ExportStream> script_stream_of(const World& world, const Game& game);
/// Without ids, and placed by nobody.
[[nodiscard]] std::unique_ptr<ExportStream> script_stream_of(ObjectList objects, const Game& game);

}  // namespace trowel::json
