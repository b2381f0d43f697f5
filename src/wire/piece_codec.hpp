#pragma once

#include "wire/group_path_codec.hpp"
#include "wire/wire.hpp"

#include <trowel/world/piece.hpp>

namespace trowel::wire {

/// Sends a run of pieces, each as its cell's step from the one before, and whatever else differs. World files hold
/// pieces in this encoding, so it may gain fields, but never changes.
class PieceCodec {
public:
    void write(Writer& writer, const Piece& piece);
    /// A piece that a world could not hold is the reader's fault. The reference lasts until the next read.
    [[nodiscard]] const Piece& read(Reader& reader);

private:
    Piece last_;
    GroupPathCodec group_paths_;
};

}  // namespace trowel::wire
