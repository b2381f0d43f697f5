#include "worlds/open_worlds.hpp"

#include "server/clock.hpp"
#include "server/metrics_text.hpp"
#include "system/system.hpp"

#include <boost/asio/redirect_error.hpp>

namespace trowel::app {
namespace {

constexpr std::array close_cause_names{"idle", "crowded", "memory", "failed", "deleted", "stopping"};
constexpr std::chrono::milliseconds between_sweeps(500);
constexpr double seconds_paused_after_failure = 1;
constexpr double seconds_paused_for_memory = 30;
constexpr double seconds_between_memory_releases = 1;
/// Past this share of the limit no world is opened, so that those in use have room to grow.
constexpr double memory_share_for_opening = 0.9;

asio::awaitable<void> await_cancelling(asio::steady_timer& timer) {
    boost::system::error_code is_cancelled;
    co_await timer.async_wait(asio::redirect_error(is_cancelled));
}

std::size_t object_count_of(const HostedWorld& world) {
    const WorldGauges gauges = world.figures().gauges;
    return gauges.parts + gauges.pieces + gauges.stored;
}

}  // namespace

OpenWorlds::OpenWorlds(const HostContext& host) : host_(host), strand_(host.loop.get_executor()) {
    asio::co_spawn(strand_, keep_sweeping(), rethrow);
    asio::co_spawn(strand_, keep_within_memory(), rethrow);
}

template <class Value>
asio::awaitable<Value> OpenWorlds::on_strand(asio::awaitable<Value> task) {
    Value value = co_await asio::co_spawn(strand_, std::move(task), asio::use_awaitable);
    // The caller is resumed from within the strand, and would hold that up with whatever it does next.
    co_await asio::post(co_await asio::this_coro::executor, asio::use_awaitable);
    co_return value;
}

asio::awaitable<std::variant<OpenWorlds::Use, Peer>> OpenWorlds::find(std::string name) {
    return on_strand(find_here(std::move(name)));
}

asio::awaitable<WorldCatalog::Whereabouts> OpenWorlds::remove(std::string name) {
    return on_strand(remove_here(std::move(name)));
}

asio::awaitable<void> OpenWorlds::close_all() {
    co_await on_strand(close_all_here());
}

asio::awaitable<std::string> OpenWorlds::report(Metrics process) {
    return on_strand(report_here(std::move(process)));
}

asio::awaitable<std::variant<OpenWorlds::Use, Peer>> OpenWorlds::find_here(std::string name) {
    while (!is_stopping_) {
        if (const auto pause = pauses_.find(name); pause != pauses_.end() && seconds_now() < pause->second.until) {
            throw HttpError(pause->second.refusal);
        }
        if (const auto found = slots_.find(name); found == slots_.end()) {
            const SlotPointer slot = add_slot(name);
            // Or it could be closed as unused before its first user has it.
            const Use first_use = use_of(slot);
            if (std::optional<Peer> holder = co_await fill(name, slot)) {
                co_return std::move(*holder);
            }
        } else if (const SlotPointer slot = found->second; slot->is_open && !slot->world->stop_if_lost()) {
            co_return use_of(slot);
        } else {
            co_await await_cancelling(slot->changes);
        }
    }
    throw HttpError{503, "stopping", "The server is stopping."};
}

OpenWorlds::SlotPointer OpenWorlds::add_slot(const std::string& name) {
    return slots_.emplace(name, std::make_shared<Slot>(strand_)).first->second;
}

OpenWorlds::Use OpenWorlds::use_of(const SlotPointer& slot) {
    ++slot->users;
    return {slot->world.get(), [slot, world = slot->world](HostedWorld* /*world*/) {
                slot->used_at = seconds_now();
                --slot->users;
            }};
}

void OpenWorlds::give_up(const std::string& name) {
    slots_.extract(name).mapped()->changes.cancel();
}

asio::awaitable<std::optional<Peer>> OpenWorlds::fill(std::string name, SlotPointer slot) {
    try {
        const WorldCatalog::Whereabouts found =
            co_await on_thread(host_.disks, [&] { return host_.catalog.locate(name); });
        if (!found.exists) {
            throw no_such_world();
        }
        if (!found.holder) {
            co_await make_room();
            co_await open(name, slot);
        }
        if (!slot->world) {
            give_up(name);
        }
        co_return found.holder;
    } catch (const HttpError&) {
        give_up(name);
        throw;
    } catch (const std::exception& failure) {
        const WorldInLog label(name);
        const HttpError refusal{503, report_unavailable(failure).error,
                                "This world cannot be opened just now. The server's log says why."};
        pauses_[name] = {seconds_now() + seconds_paused_after_failure, refusal};
        give_up(name);
        throw HttpError(refusal);
    }
}

asio::awaitable<void> OpenWorlds::open(std::string name, SlotPointer slot) {
    const auto on_stop = [this, name, weak = std::weak_ptr(slot)](const std::string& failure) {
        if (const WorldInLog label(name); !failure.empty()) {
            print_warning("closed, and opened again when it is next asked for: " + failure);
        }
        asio::post(strand_, [weak] {
            if (const SlotPointer stopped = weak.lock()) {
                stopped->is_open = false;
                stopped->has_stopped = true;
                stopped->changes.cancel();
            }
        });
    };
    const auto world = std::make_shared<HostedWorld>(host_, name, on_stop);
    if (const Counted opening(world_count_); !co_await on_thread(host_.disks, [&] {
            const Counted loading(host_.worlds_being_loaded);
            return world->open();
        })) {
        co_return;
    }
    ++world_count_;
    ++opened_count_;
    slot->world = world;
    slot->is_open = !slot->has_stopped;
    slot->changes.cancel();
    asio::co_spawn(strand_, retire_once_stopped(name, slot), rethrow);
}

asio::awaitable<void> OpenWorlds::make_room() {
    while (true) {
        const bool lacks_memory = co_await uses_more_memory_than(memory_share_for_opening);
        if (!lacks_memory && world_count_ < host_.options.max_open_worlds) {
            co_return;
        }
        const SlotPointer unused = longest_unused();
        if (!unused) {
            throw HttpError{503, "busy", "The server has no room for another world just now. Try again in a moment."};
        }
        co_await close_and_wait(unused, lacks_memory ? CloseCause::memory : CloseCause::crowded);
    }
}

asio::awaitable<bool> OpenWorlds::uses_more_memory_than(double share) {
    const auto is_above = [&] {
        return static_cast<double>(resident_bytes() >> 20U) >
               share * static_cast<double>(host_.options.max_memory_mib.value_or(0));
    };
    if (is_above() && seconds_now() > memory_released_at_ + seconds_between_memory_releases) {
        memory_released_at_ = seconds_now();
        co_await on_thread(host_.disks, release_free_memory);
    }
    co_return is_above();
}

OpenWorlds::SlotPointer OpenWorlds::longest_unused() const {
    SlotPointer longest;
    for (const auto& [name, slot] : slots_) {
        if (slot->is_open && slot->users == 0 && (!longest || slot->used_at < longest->used_at)) {
            longest = slot;
        }
    }
    return longest;
}

void OpenWorlds::close(Slot& slot, CloseCause cause) {
    if (std::exchange(slot.is_open, false)) {
        slot.close_cause = cause;
        // Or its pages would have a peer open it again before it is deleted.
        slot.world->close(cause == CloseCause::deleted);
    }
}

asio::awaitable<void> OpenWorlds::close_and_wait(SlotPointer slot, CloseCause cause) {
    close(*slot, cause);
    while (slot->world) {
        co_await await_cancelling(slot->changes);
    }
    memory_released_at_ = 0;
}

asio::awaitable<void> OpenWorlds::retire_once_stopped(std::string name, SlotPointer slot) {
    while (!slot->has_stopped) {
        co_await await_cancelling(slot->changes);
    }
    co_await slot->world->dismantle();
    of_closed_worlds_.add(std::exchange(slot->world, nullptr)->figures().metrics);
    of_closed_worlds_.pages = 0;
    ++closed_counts_.at(static_cast<std::size_t>(slot->close_cause.value_or(CloseCause::failed)));
    --world_count_;
    give_up(name);
}

asio::awaitable<WorldCatalog::Whereabouts> OpenWorlds::remove_here(std::string name) {
    while (slots_.contains(name)) {
        const SlotPointer slot = slots_.at(name);
        close(*slot, CloseCause::deleted);
        co_await await_cancelling(slot->changes);
    }
    pauses_.erase(name);
    const SlotPointer slot = add_slot(name);
    try {
        WorldCatalog::Whereabouts found = co_await on_thread(host_.disks, [&] { return host_.catalog.remove(name); });
        give_up(name);
        co_return found;
    } catch (const std::exception&) {
        give_up(name);
        throw;
    }
}

asio::awaitable<bool> OpenWorlds::close_all_here() {
    is_stopping_ = true;
    while (!slots_.empty()) {
        for (const auto& [name, slot] : slots_) {
            close(*slot, CloseCause::stopping);
        }
        co_await pause_for(std::chrono::milliseconds(5));
    }
    co_return true;
}

asio::awaitable<void> OpenWorlds::keep_sweeping() {
    while (true) {
        co_await pause_for(between_sweeps);
        const double now = seconds_now();
        std::erase_if(pauses_, [&](const auto& entry) { return entry.second.until < now; });
        for (const auto& [name, slot] : slots_) {
            if (slot->is_open && !slot->world->stop_if_lost() && slot->users == 0 &&
                now > slot->used_at + host_.options.idle_seconds) {
                close(*slot, CloseCause::idle);
            }
        }
    }
}

/// Losing one world for a while is better than having the system kill the process with all of them. But the memory of a
/// world that is being loaded is not the open ones' fault, and may soon be free again.
asio::awaitable<void> OpenWorlds::keep_within_memory() {
    while (true) {
        co_await pause_for(between_sweeps);
        while (co_await uses_more_memory_than(1)) {
            const SlotPointer unused = longest_unused();
            const SlotPointer slot = unused || host_.worlds_being_loaded > 0 ? unused : pause_largest();
            if (slot) {
                co_await close_and_wait(slot, CloseCause::memory);
            }
            if (!unused) {
                break;
            }
        }
    }
}

OpenWorlds::SlotPointer OpenWorlds::pause_largest() {
    const auto size_of = [](const auto& entry) {
        return entry.second->is_open ? 1 + object_count_of(*entry.second->world) : 0;
    };
    const auto largest = std::ranges::max_element(slots_, {}, size_of);
    if (largest == slots_.end() || !largest->second->is_open) {
        return nullptr;
    }
    const WorldInLog label(largest->first);
    print_warning("closed for now, as the largest world of a process that has passed --max-memory-mib");
    pauses_[largest->first] = {seconds_now() + seconds_paused_for_memory,
                               {503, "busy", "The server has not enough memory for this world just now."}};
    return largest->second;
}

asio::awaitable<std::string> OpenWorlds::report_here(Metrics process) {
    WorldGauges gauges;
    process.add(of_closed_worlds_);
    for (const auto& [name, slot] : slots_) {
        const WorldFigures figures = slot->world ? slot->world->figures() : WorldFigures();
        process.add(figures.metrics);
        gauges.add(figures.gauges);
    }
    MetricsText report;
    report.add_alone("trowel_open_worlds", "Worlds that this process holds.", world_count_);
    report.add_alone("trowel_max_open_worlds", "The most that it may hold.", host_.options.max_open_worlds);
    report.add_alone("trowel_max_memory_bytes", "The resident memory past which it closes worlds.",
                     host_.options.max_memory_mib.value_or(0) << 20U);
    report.add_alone("trowel_opened_worlds_total", "Worlds that it has opened.", opened_count_);
    report.start("trowel_closed_worlds_total", "counter", "Worlds that it has closed, by cause.");
    for (std::size_t cause = 0; cause < closed_counts_.size(); ++cause) {
        report.add(closed_counts_.at(cause), metric_label("cause", close_cause_names.at(cause)));
    }
    co_return process.report(gauges) + report.text;
}

}  // namespace trowel::app
