#pragma once

#include "net/protocol/messages.hpp"

#include <trowel/net/detail/parcel.hpp>

// A value of each kind that crosses the network. Members differ from their defaults and from their neighbours, so that
// one that is dropped or moved changes the bytes, and a new default does not.
namespace trowel::samples {

template <class Value>
using Named = std::vector<std::pair<std::string, Value>>;

[[nodiscard]] Named<wire::ToRoom> messages_to_room();
[[nodiscard]] Named<wire::ToPage> messages_to_page();
[[nodiscard]] Named<Command> players_commands();
/// A room must refuse to decode these.
[[nodiscard]] Named<Command> games_commands();

[[nodiscard]] CarriedObjects handful();
[[nodiscard]] wire::PageRecord page_record();
[[nodiscard]] Parcel parcel();

// What those are made of.
[[nodiscard]] Rotation rotation();
[[nodiscard]] Motion motion();
[[nodiscard]] Part part();
[[nodiscard]] Piece piece();
[[nodiscard]] Area area();
[[nodiscard]] std::vector<ObjectId> ids();
[[nodiscard]] Writes writes();
[[nodiscard]] Game game();

}  // namespace trowel::samples
