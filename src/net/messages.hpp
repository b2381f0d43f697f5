#pragma once

#include <trowel/net/answer.hpp>
#include <trowel/rules/command.hpp>
#include <trowel/rules/game.hpp>
#include <trowel/rules/import.hpp>

// Everything that a page and a room say to each other. A message starts with its index in its variant.
// `Hello` and `Farewell` never change, so that any two versions can at least tell that they differ.
namespace trowel::wire {

inline constexpr std::uint32_t protocol_version = 2;

struct Hello {
    std::uint32_t version = protocol_version;
};

struct Request {
    Sequence sequence = 0;
    Sequence oldest_unanswered = 0;  ///< The page will not again use provisional ids from before this.
    Command command;
};

struct DroppedFile {
    Sequence sequence = 0;
    Landing landing;
    ByteView file;  ///< Points into the message.
};

using ToRoom = std::variant<Hello, Request, DroppedFile>;

struct Farewell {
    std::string reason;
};

struct Welcome {
    Rules rules;
    PlayerId player = PlayerId::none;
    Writes world;
    UndoDepth depth{};
};

/// One command's effect. The page that asked gets its answer in the same message, so it never shows both its own
/// prediction and the real thing.
struct Update {
    Writes writes{};
    Sequence answered = 0;  ///< 0 if the command was another's.
    Answer answer{};
    std::optional<UndoDepth> depth{};  ///< If the command was this player's, from any of their pages.
};

using ToPage = std::variant<Farewell, Welcome, Update>;

[[nodiscard]] Bytes encode(const ToRoom& message);
[[nodiscard]] Bytes encode(const ToPage& message);

/// Each gives nothing unless the bytes are exactly one sound message.
[[nodiscard]] std::optional<ToRoom> decode_to_room(ByteView bytes);
[[nodiscard]] std::optional<ToPage> decode_to_page(ByteView bytes);

}  // namespace trowel::wire
