#pragma once

#include "network.hpp"
#include "own_rules.hpp"

#include <list>
#include <set>

// One room and several replicas, on a network and a disk that a seed makes misbehave.
namespace trowel::test {

inline constexpr double simulated_radius = 16;
inline constexpr PlayerId never_undoes{3};

inline bool is_marker(const Object& object) {
    const auto* part = std::get_if<Part>(&object);
    return part != nullptr && !part->name.empty();
}

/// How often each thing happened, so that a test can see that it did.
using ClientStats = std::map<std::string, int>;

class Simulation {
public:
    explicit Simulation(std::uint64_t seed);

    /// One thing happens: an edit, a delivery, a save, a fault.
    void step();
    /// Everything works again until nothing is left to do. All is then compared.
    void finish();

    ClientStats stats;
    std::uint64_t trace = 0;  ///< A hash of every message that the room has sent.

private:
    struct Tab;

    /// One connection, either end of which may go on without knowing that the other has gone.
    struct Line final : Link {
        Line(Simulation& its_simulation, PlayerId its_player) : simulation(its_simulation), player(its_player) {}

        void send(ByteView message) override;
        void close(std::string_view /*cause*/) override { is_closed = true; }
        [[nodiscard]] std::size_t backlog() const override { return to_page.size() * 100'000; }

        Simulation& simulation;
        PlayerId player;
        ClientId client = ClientId::none;
        bool is_closed = false;
        std::deque<Bytes> to_room;
        std::deque<Bytes> to_page;
        std::vector<Bytes> old_requests;
    };

    struct Tab final : ReplicaHost {
        Tab(Simulation& its_simulation, PlayerId its_player, PageId page)
            : simulation(its_simulation), player(its_player), replica(*this, page, its_simulation.hooks_) {}

        void send(ByteView message) override { line->to_room.emplace_back(message.begin(), message.end()); }
        void on_answer(Sequence sequence, const Answer& answer) override;
        void on_changes(const Changes& changes) override { commit(shadow, changes.forward()); }

        Simulation& simulation;
        PlayerId player;
        Replica replica;
        World shadow;
        Line* line = nullptr;
        Attention attention;
        Sequence last_answered = 0;
        std::map<Sequence, std::string> markers;
    };

    /// A part with a name of its own, which nothing else touches but its builder's undo.
    struct Marker {
        PlayerId builder;
        std::optional<bool> was_accepted{};
        std::set<ObjectId> saved_as{};
    };

    void start_room();
    void restart_room();
    void edit(Tab& tab);
    void edit_in_bulk(Tab& tab);
    void place_marker(Tab& tab);
    void look_about(Tab& tab);
    void connect(Tab& tab);
    void deliver_to_room(Line& line);
    void deliver_to_page(Tab& tab);
    void lose_connection(Tab& tab);
    void open_tab(std::size_t index);

    void note_written(const Changes& changes);
    void check_message(PlayerId viewer, ByteView message);
    [[nodiscard]] bool is_secret_from(PlayerId viewer, const TraitKey& key) const;
    void check_balances() const;
    void check_markers();
    void check_converged(const Tab& tab);

    Random random_;
    Game game_;
    std::shared_ptr<const Hooks> hooks_;  ///< Half the seeds have `OwnRules`.
    ManualStore store_;
    std::optional<Room> room_;
    std::list<Line> lines_;
    std::array<std::unique_ptr<Tab>, 4> tabs_;
    std::map<std::string, Marker> markers_;
    std::set<ObjectId> ever_saved_;
    std::uint64_t last_page_ = 0;
    double now_ = 0;
};

}  // namespace trowel::test
