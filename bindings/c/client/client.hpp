#pragma once

#include "c/replica.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_client {
    explicit trowel_client(const trowel_host& host) : replica(host, trowel_replica::Kind::of_client) {}

    trowel_replica replica;
    trowel::Client& core = *replica.client;
    trowel::c::Loans& loans = replica.owner.loans;
};

namespace trowel::c {

/// Calls `work(client)`, unless this is within one of the client's callbacks. It may return a status or a refusal.
template <class Work>
[[nodiscard]] trowel_status working(trowel_client* client, Work work) noexcept {
    return guarded([&] {
        return given(client, "client").replica.owner.alone([&] {
            using Outcome = decltype(work(client->core));
            if constexpr (std::is_void_v<Outcome>) {
                work(client->core);
                return answer(TROWEL_OK);
            } else if constexpr (std::same_as<Outcome, trowel_status>) {
                return work(client->core);
            } else {
                return answer(work(client->core));
            }
        });
    });
}

/// Answers with `work(client, loan)`, which changes nothing.
template <class Work>
[[nodiscard]] trowel_status showing(const trowel_client* client, Work work) noexcept {
    return guarded([&] {
        return given(client, "client").loans.renew([&](Loan& loan) { return work(std::as_const(client->core), loan); });
    });
}

/// Answers with `work(client, loan)`, unless this is within one of the client's callbacks.
template <class Work>
[[nodiscard]] trowel_status taking(trowel_client* client, Work work) noexcept {
    return working(client,
                   [&](Client& core) { return client->loans.renew([&](Loan& loan) { return work(core, loan); }); });
}

}  // namespace trowel::c
