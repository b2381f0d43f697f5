#pragma once

#include "worlds/hosted_world.hpp"

namespace trowel::app {

enum class CloseCause : std::uint8_t { idle, crowded, memory, failed, deleted, stopping };

/// Opens worlds as they are asked for, and closes them to stay within the process's limits. It keeps its books on a
/// strand of its own, so it may be called from anywhere. A call throws `HttpError` to refuse.
class OpenWorlds {
public:
    /// The world is not closed as idle for as long as this is kept.
    using Use = std::shared_ptr<HostedWorld>;

    explicit OpenWorlds(const HostContext& host);

    [[nodiscard]] asio::awaitable<std::variant<Use, Peer>> find(std::string name);
    /// As `WorldCatalog::remove`, after closing the world if it is open here.
    [[nodiscard]] asio::awaitable<WorldCatalog::Whereabouts> remove(std::string name);
    /// Opens no more from then on.
    [[nodiscard]] asio::awaitable<void> close_all();
    /// In Prometheus's text format. `process` has what is counted outside any world.
    [[nodiscard]] asio::awaitable<std::string> report(Metrics process);

private:
    /// A name's place here, from when it is first looked up until its world has been dismantled.
    struct Slot {
        explicit Slot(const Strand& strand) : changes(strand, asio::steady_timer::time_point::max()) {}

        std::shared_ptr<HostedWorld> world;
        bool is_open = false;
        bool has_stopped = false;
        std::optional<CloseCause> close_cause;
        asio::steady_timer changes;  ///< Never expires. It is cancelled to wake those who wait.
        std::atomic<std::size_t> users = 0;
        std::atomic<double> used_at = 0;
    };

    using SlotPointer = std::shared_ptr<Slot>;

    /// Why a world is not to be opened again just yet.
    struct Pause {
        double until;
        HttpError refusal;
    };

    template <class Value>
    [[nodiscard]] asio::awaitable<Value> on_strand(asio::awaitable<Value> task);

    [[nodiscard]] asio::awaitable<std::variant<Use, Peer>> find_here(std::string name);
    [[nodiscard]] asio::awaitable<WorldCatalog::Whereabouts> remove_here(std::string name);
    [[nodiscard]] asio::awaitable<bool> close_all_here();
    [[nodiscard]] asio::awaitable<std::string> report_here(Metrics process);

    /// The slot is given up unless the world opens.
    [[nodiscard]] asio::awaitable<std::optional<Peer>> fill(std::string name, SlotPointer slot);
    [[nodiscard]] asio::awaitable<void> open(std::string name, SlotPointer slot);
    [[nodiscard]] asio::awaitable<void> make_room();
    [[nodiscard]] asio::awaitable<void> retire_once_stopped(std::string name, SlotPointer slot);
    [[nodiscard]] asio::awaitable<void> close_and_wait(SlotPointer slot, CloseCause cause);
    [[nodiscard]] asio::awaitable<void> keep_sweeping();
    [[nodiscard]] asio::awaitable<void> keep_within_memory();
    [[nodiscard]] asio::awaitable<bool> uses_more_memory_than(double share);

    [[nodiscard]] SlotPointer add_slot(const std::string& name);
    [[nodiscard]] SlotPointer longest_unused() const;
    /// Null if there is none.
    [[nodiscard]] SlotPointer pause_largest();
    [[nodiscard]] static Use use_of(const SlotPointer& slot);
    static void close(Slot& slot, CloseCause cause);
    void give_up(const std::string& name);

    const HostContext& host_;
    Strand strand_;
    std::map<std::string, SlotPointer> slots_;
    std::map<std::string, Pause> pauses_;
    std::size_t world_count_ = 0;  ///< With those that are opening or closing.
    double memory_released_at_ = 0;
    bool is_stopping_ = false;

    Metrics of_closed_worlds_;
    std::uint64_t opened_count_ = 0;
    std::array<std::uint64_t, static_cast<std::size_t>(CloseCause::stopping) + 1> closed_counts_{};
};

}  // namespace trowel::app
