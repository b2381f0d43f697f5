#include "server/background_store.hpp"

#include "log.hpp"

#include <utility>

namespace trowel::app {

void BackgroundStore::save(const Commit& commit, Done done) {
    to_disk_([this, &commit, done = std::move(done)] {
        const auto start = std::chrono::steady_clock::now();
        store_.save(commit, [this, done, start](const std::optional<std::string>& failure) {
            to_room_([this, done, failure, time = std::chrono::steady_clock::now() - start] {
                metrics_.count_commit(time);
                note(failure);
                done(failure ? std::optional("The server's disk has failed: " + *failure) : std::nullopt);
            });
        });
    });
}

void BackgroundStore::check_disk() {
    if (std::exchange(is_testing_, true)) {
        return;
    }
    if (metrics_.disk_failure) {
        save(nothing_, [this](const auto& /*failure*/) { is_testing_ = false; });
        return;
    }
    to_disk_([this] {
        to_room_([this, fault = store_.check_file()] {
            is_testing_ = false;
            if (fault) {
                note(fault);
            }
        });
    });
}

void BackgroundStore::note(const std::optional<std::string>& failure) {
    metrics_.failed_commits += failure ? 1U : 0U;
    if (std::exchange(metrics_.disk_failure, failure) != failure) {
        print_notice(failure ? "cannot save, so edits are refused: " + *failure : "saving works again");
    }
}

}  // namespace trowel::app
