#include "postgres/leases.hpp"

#include <random>

namespace trowel::postgres {

std::shared_ptr<const Lease> Leases::own() const {
    const std::scoped_lock lock(mutex_);
    return lease_ && !lease_->has_ended() ? lease_ : nullptr;
}

ProcessId Leases::id() const {
    const std::shared_ptr<const Lease> lease = own();
    return lease ? lease->process() : ProcessId::none;
}

void Leases::join(const std::string& address, const std::string& game) {
    const Rows other = database_.run("SELECT game FROM trowel_leases WHERE game <> $1 AND expires > now()", {game});
    if (!other.empty()) {
        throw Error("the other processes on this database serve the game \"" + other.text(0, 0) +
                    "\", and this one is \"" + game + "\"; name their game after serve");
    }
    address_ = address;
    game_ = game;
    take_new();
}

std::set<ProcessId> Leases::renew() {
    std::set<ProcessId> live = own() ? extend() : std::set<ProcessId>();
    if (!own()) {
        take_new();
        live = extend();
    }
    return live;
}

void Leases::take_new() {
    leave();
    std::random_device random;
    const auto lease =
        std::make_shared<Lease>(ProcessId{std::uniform_int_distribution<std::int64_t>(1)(random)}, Lease::Clock::now());
    database_.run(
        "INSERT INTO trowel_leases VALUES ($1, $2, $3, now() + $4 * interval '1 second') ON CONFLICT DO NOTHING",
        {lease->process(), address_, game_, lease_time.count()});
    const std::scoped_lock lock(mutex_);
    lease_ = lease;
}

std::set<ProcessId> Leases::extend() {
    const Lease::Clock::time_point start = Lease::Clock::now();
    const Rows rows = database_.run(R"sql(
        WITH own AS (
            UPDATE trowel_leases SET expires = now() + $2 * interval '1 second' WHERE process = $1 RETURNING process
        )
        SELECT process FROM own UNION ALL SELECT process FROM trowel_leases WHERE process <> $1 AND expires > now()
    )sql",
                                    {lease_->process(), lease_time.count()});
    std::set<ProcessId> live;
    for (int row = 0; row < rows.size(); ++row) {
        live.insert(ProcessId{rows.integer(row, 0)});
    }
    if (live.contains(lease_->process()) && !lease_->has_ended()) {
        lease_->extend_from(start);
    } else {
        lease_->end();
    }
    return live;
}

/// It also clears away the leases of processes that died with no world for anybody to ask for.
void Leases::leave() {
    if (lease_) {
        lease_->end();
    }
    database_.run("DELETE FROM trowel_leases WHERE process = $1 OR expires < now()",
                  {lease_ ? lease_->process() : ProcessId::none});
}

bool Leases::end_if_expired(ProcessId process) {
    database_.run("DELETE FROM trowel_leases WHERE process = $1 AND expires <= now()", {process});
    return database_.run("SELECT FROM trowel_leases WHERE process = $1", {process}).empty();
}

}  // namespace trowel::postgres
