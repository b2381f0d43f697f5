#pragma once

#include "../core/yard_game.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/net/room.hpp>

#include <algorithm>
#include <cstdlib>

/// libFuzzer's entry point, which each fuzzer defines.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace trowel::test {

inline void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

/// Takes one message off the front of the input: a byte of length, and then that many.
inline ByteView take_message(ByteView& input) {
    const ByteView message = input.subspan(1, std::min<std::size_t>(input.front(), input.size() - 1));
    input = input.subspan(1 + message.size());
    return message;
}

/// A replica that keeps only the last thing it said.
struct QuietPage final : ReplicaHost {
    Replica replica{*this};
    Bytes last_sent;

    void send(ByteView message) override { last_sent.assign(message.begin(), message.end()); }
    void on_answer(Sequence /*sequence*/, const Answer& /*answer*/) override {}
    void on_changes(const Changes& /*changes*/) override {}
};

struct LinkToPage final : Link {
    QuietPage page;

    ClientId enter(Room& room) {
        const ClientId client = room.connect(*this, room.world().player_named("ann"));
        page.replica.connect();
        room.receive(client, Bytes(page.last_sent));
        return client;
    }

    void send(ByteView message) override { page.replica.receive(message); }
    void close() override {}
};

}  // namespace trowel::test
