#pragma once

#include "world_owner.hpp"

#include <trowel/client/client.hpp>

/// A replica by itself, or the one within a client.
// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_replica final : private trowel::ReplicaHost {
    enum class Kind : std::uint8_t { alone, of_client };

    trowel_replica(const trowel_host& host, Kind kind);

    trowel::c::WorldOwner owner;
    // One of these two is null.
    std::unique_ptr<trowel::Client> client;
    std::unique_ptr<trowel::Replica> bare_replica;
    trowel::Replica& replica = client ? client->replica() : *bare_replica;
    trowel::Interpreter interpreter{replica};
    std::optional<trowel::Answer> newest_answer;  ///< To its last command, once that has come.
    trowel::c::Callback<trowel_text_callback> listener;

private:
    void send(trowel::ByteView message) override;
    void on_welcome() override;
    void on_answer(trowel::Sequence sequence, const trowel::Answer& given) override;
    void on_changes(const trowel::Changes& changes) override;
    void on_message(const std::string& text) override;

    trowel_host host_;
};
