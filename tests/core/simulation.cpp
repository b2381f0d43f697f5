#include "simulation.hpp"

#include "net/protocol/messages.hpp"
#include "rules/targets.hpp"

namespace trowel::test {
namespace {

/// Ann, the owner, has two.
constexpr std::array players_of_tabs{PlayerId{1}, PlayerId{1}, PlayerId{2}, never_undoes};

bool touches_marker(const Command& command, const World& world) {
    if (const auto* batch = std::get_if<CommandBatch>(&command)) {
        return std::ranges::any_of(batch->commands, [&](const Command& each) { return touches_marker(each, world); });
    }
    const auto* paste = std::get_if<PlaceBuild>(&command);
    return (paste != nullptr && std::ranges::any_of(paste->build, is_marker)) ||
           names_any(command, [&](ObjectId id) { return is_marker(world.object(id).value_or(Part())); });
}

}  // namespace

Simulation::Simulation(std::uint64_t seed) : random_(seed), game_(yard()) {
    game_.economy.refund = 1;
    game_.grid.palette.push_back({.name = "pebble"});
    game_.network = {.interest_radius = simulated_radius, .commands_per_second = seed % 4 == 0 ? 1U : 60U};
    if (seed % 2 == 1) {
        game_ = with_own_rules(game_, seed % 4 == 1 ? OwnerScope::player : OwnerScope::team);
        hooks_ = std::make_shared<OwnRules>();
    }
    store_.disk.set_up(game_.setting());
    store_.on_written = [this](const Changes& changes) { note_written(changes); };
    start_room();
    for (const Player& player : {Player{"ann", Role::owner}, Player{"bo"}, Player{"cat"}}) {
        room_.value().submit(Actor::game(), Join{player}, {});
    }
    store_.finish_all();
    for (std::size_t index = 0; index < tabs_.size(); ++index) {
        open_tab(index);
    }
}

void Simulation::start_room() {
    room_.emplace(store_.load(), RoomOptions{.game = game_, .hooks = hooks_, .store = &store_});
}

void Simulation::open_tab(std::size_t index) {
    tabs_[index] = std::make_unique<Tab>(*this, players_of_tabs[index], PageId{++last_page_});
    look_about(*tabs_[index]);
    connect(*tabs_[index]);
}

void Simulation::step() {
    const std::size_t index = random_.index(tabs_.size());
    Tab& tab = *tabs_[index];
    const int choice = random_.below(1000);
    if (choice < 220) {
        edit(tab);
    } else if (choice < 250) {
        look_about(tab);
    } else if (choice < 500) {
        // Old connections deliver too.
        const bool is_old = random_.chance(0.15) || tab.line == nullptr;
        deliver_to_room(is_old ? *std::next(lines_.begin(), static_cast<std::ptrdiff_t>(random_.index(lines_.size())))
                               : *tab.line);
    } else if (choice < 740) {
        deliver_to_page(tab);
    } else if (choice < 820) {
        now_ += random_.between(0, 0.1);
        room_.value().tick(now_);
    } else if (choice < 975 && store_.is_saving()) {
        const bool fails = random_.chance(0.07);
        stats["failed saves"] += fails ? 1 : 0;
        store_.finish(fails ? std::optional("The disk is full") : std::nullopt);
    } else if (choice >= 975 && choice < 994) {
        lose_connection(tab);
    } else if (choice >= 994 && choice < 997) {
        open_tab(index);
    } else if (choice == 997 && hooks_) {
        ++stats["changes of game"];
        room_.value().set_rules(game_, hooks_, {});
    } else if (choice >= 997) {
        restart_room();
    }
}

void Simulation::edit(Tab& tab) {
    const World& world = tab.replica.world();
    if (!tab.replica.is_live()) {
        return;
    }
    if (hooks_ && random_.chance(0.4)) {
        const Command command = any_use_of_rules(world, random_);
        const bool is_taken = !tab.replica.submit(command);
        stats["verbs"] += is_taken && is_one_of<Act>(command) ? 1 : 0;
        stats["batches"] += is_taken && is_one_of<CommandBatch>(command) ? 1 : 0;
        stats["changes of team"] += is_taken && is_one_of<SetTeam>(command) ? 1 : 0;
    } else if (random_.chance(0.25)) {
        place_marker(tab);
    } else if (random_.chance(0.03)) {
        edit_in_bulk(tab);
    } else if (tab.player != never_undoes && random_.chance(0.15)) {
        tab.replica.submit(random_.chance(0.7) ? Command(Undo()) : Redo());
    } else if (random_.chance(0.2) && !world.piece_ids().empty()) {
        const ObjectId id = world.piece_ids().at(random_.index(world.piece_ids().size()));
        room_.value().submit(Actor::game(), AddToTrait{{Holder::of(id), "coins"}, 1}, {});
        tab.replica.submit(StorePieces{{id}});
    } else if (const Command command = any_edit(world, random_); !touches_marker(command, world)) {
        tab.replica.submit(random_.chance(0.2) ? piece("chest", random_.vector(-3, 3) * Vec3{1, 0, 1}) : command);
    }
}

/// Makes a slab of free pieces or of parts, which is more than others hear of at once, or moves the one that it sees.
void Simulation::edit_in_bulk(Tab& tab) {
    const World& world = tab.replica.world();
    const bool is_of_parts = random_.chance(0.3);
    std::vector<ObjectId> ids = is_of_parts ? world.part_ids() : world.piece_ids();
    std::erase_if(ids, [&](ObjectId id) { return !world.stands(id) || is_marker(world.object(id).value()); });
    const Cell corner = random_.vector(-6, 0) * Vec3{1, 0, 1};
    Build slab;
    for (int index = 0; index < 70; ++index) {
        const Cell cell = corner + Cell{index % 10, 0, index / 10};
        slab.push_back(is_of_parts ? Object(Part{.solid = block(Vec3(cell) * 2.0)})
                                   : Piece{.name = "pebble", .placement = {cell}});
    }
    const Command command =
        ids.size() < 70 ? Command(PlaceBuild{slab}) : Translate{ids, Vec3(corner + Cell{3, 0, 3}) * 2.0};
    stats["large edits"] += tab.replica.submit(command) ? 0 : 1;
}

void Simulation::place_marker(Tab& tab) {
    const std::string name = "marker " + std::to_string(markers_.size());
    if (!tab.replica.submit(PlaceParts{{Part{.solid = block(random_.vector(-60, 60)), .name = name}}})) {
        markers_.emplace(name, Marker{tab.player});
        tab.markers[tab.replica.last_sequence()] = name;
    }
}

void Simulation::look_about(Tab& tab) {
    tab.attention = {random_.vector(-30, 30), some_objects(tab.replica.world(), random_)};
    tab.replica.attend(tab.attention);
}

void Simulation::connect(Tab& tab) {
    tab.line = &lines_.emplace_back(*this, tab.player);
    tab.line->client = room_.value().connect(*tab.line, tab.player);
    tab.replica.connect();
}

void Simulation::deliver_to_room(Line& line) {
    if (!line.old_requests.empty() && random_.chance(0.1)) {
        ++stats["repeats"];
        room_.value().receive(line.client, line.old_requests.at(random_.index(line.old_requests.size())));
    }
    for (int count = 1 + random_.below(3); count > 0 && !line.to_room.empty(); --count, line.to_room.pop_front()) {
        room_.value().receive(line.client, line.to_room.front());
        const wire::ToRoom message = wire::decode_to_room(line.to_room.front()).value();
        if (std::holds_alternative<wire::Request>(message)) {
            line.old_requests.push_back(line.to_room.front());
        } else if (std::holds_alternative<wire::Hello>(message)) {
            line.old_requests.clear();
        }
    }
}

void Simulation::deliver_to_page(Tab& tab) {
    if (tab.line == nullptr) {
        connect(tab);
    }
    std::deque<Bytes>& messages = tab.line->to_page;
    for (int count = 1 + random_.below(4); count > 0 && !messages.empty(); --count, messages.pop_front()) {
        tab.replica.receive(messages.front());
    }
    EXPECT_EQ(tab.replica.disconnect_reason(), "");
    if (tab.line->is_closed && messages.empty()) {
        lose_connection(tab);
    }
}

void Simulation::lose_connection(Tab& tab) {
    if (tab.line != nullptr && random_.chance(0.5)) {
        room_.value().disconnect(tab.line->client);
    }
    stats["edits out when the connection went"] += static_cast<int>(tab.replica.unanswered());
    tab.replica.disconnect();
    tab.line = nullptr;
}

void Simulation::restart_room() {
    stats["restarts during a save"] += store_.is_saving() ? 1 : 0;
    store_.crash(random_.chance(0.5));
    start_room();
    for (Line& line : lines_) {
        line.client = ClientId::none;
        line.is_closed = true;
    }
}

void Simulation::finish() {
    // Long enough for a closed line to be noticed, and a new one to load, send again and be answered.
    for (int round = 0; round < 9; ++round) {
        room_.value().tick(now_ += 1);
        for (const auto& tab : tabs_) {
            while (tab->line != nullptr && !tab->line->to_room.empty()) {
                deliver_to_room(*tab->line);
            }
            store_.finish_all();
            do {
                deliver_to_page(*tab);
            } while (tab->line != nullptr && !tab->line->to_page.empty());
        }
    }
    EXPECT_TRUE(room_.value().is_idle());
    EXPECT_TRUE(room_.value().world().contents() == store_.disk.contents());
    check_markers();
    for (const auto& tab : tabs_) {
        check_converged(*tab);
    }
}

}  // namespace trowel::test
