#pragma once

#include "../core/yard_game.hpp"

#include <trowel/net/replica.hpp>
#include <trowel/net/room.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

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

/// A replica that keeps what it says.
struct QuietPage final : ReplicaHost {
    Replica replica;
    std::vector<Bytes> sent;

    explicit QuietPage(PageId page) : replica(*this, page) {}

    void send(ByteView message) override { sent.emplace_back(message.begin(), message.end()); }
    void on_answer(Sequence /*sequence*/, const Answer& /*answer*/) override {}
    void on_changes(const Changes& /*changes*/) override {}
};

struct LinkToPage final : Link {
    QuietPage page;

    explicit LinkToPage(std::uint64_t page_id) : page(PageId{page_id}) {}

    ClientId enter(Room& room) {
        const ClientId client = room.connect(*this, room.world().player_named("ann"));
        page.replica.connect();
        for (const Bytes& message : std::exchange(page.sent, {})) {
            room.receive(client, message);
        }
        return client;
    }

    void send(ByteView message) override { page.replica.receive(message); }
    void close(std::string_view /*cause*/) override {}
};

}  // namespace trowel::test
