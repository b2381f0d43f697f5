#pragma once

#include "../core/keep_game.hpp"
#include "saving.hpp"

#include <trowel/rules/ready_made_hooks.hpp>
#include <trowel/rules/structure.hpp>
#include <trowel/script/saving.hpp>

namespace trowel::test {

/// The keep's rules, with verbs that move balances in each of the ways that a rollback must tell apart.
class TradingHooks final : public ReadyMadeHooks {
public:
    std::optional<Refusal> on_act(PlayerId player, const Act& act, Consequences& then) const override {
        const TraitKey purse{payer_for(then.rules().game.economy, then.world(), player).value(), "timber"};
        const ObjectId id{static_cast<std::uint64_t>(std::stoll(act.args))};
        if (act.verb == "hit") {
            return then.submit(Actor::game_for(player), Damage{{id}, 30}).refusal;
        }
        if (act.verb == "hut") {
            const Cell cell{static_cast<int>(id) % 7, 0, -4};
            std::ignore = then.submit(Actor::game(), AddToTrait{purse, -25});
            return then.submit(Actor::game(), PlacePieces{"block", {{cell}, {cell + Cell{0, 0, -1}}}}).refusal;
        }
        const std::int64_t amount = act.verb == "deposit" ? -7 : 7;
        std::ignore = then.submit(Actor::game(), AddToTrait{purse, amount});
        return act.verb == "mine" ? std::nullopt
                                  : then.submit(Actor::game(), AddToTrait{{Holder::of(id), "held"}, -amount}).refusal;
    }
};

inline Game trading_keep() {
    Game game = keep();
    game.economy.collapse_refund = 0.2;
    game.teams = {{"red"}, {"blue"}};
    for (const char* verb : {"mine", "deposit", "withdraw", "hit", "hut"}) {
        game.verbs.push_back({.name = verb, .who = VerbUsers::anyone});
    }
    return game;
}

/// A room on a world file, with three owners, whose time moves a second with each command.
class Recorded : public Saving {
protected:
    /// Passes commits on to the file, unless it is told to fail the next.
    struct FailingStore final : Store {
        explicit FailingStore(const fs::path& at) : file(at) {}

        void save(const Commit& commit, Done done) override {
            saves_left-- == 0 ? done("disk full") : file.save(commit, std::move(done));
        }
        [[nodiscard]] Receipts receipts() const override { return {}; }
        [[nodiscard]] std::optional<GameRecord> game() const override { return file.game(); }
        [[nodiscard]] bool keeps_clock() const override { return true; }
        [[nodiscard]] HistoryLog* history() override { return file.history(); }

        WorldFile file;
        int saves_left = -1;
    };

    Recorded() { start(); }
    ~Recorded() override { close(); }

    void start() {
        close();
        fs::remove(path);
        reopen();
        for (const char* name : {"ann", "bo", "cy"}) {
            run(Join{{name, Role::owner}});
        }
    }

    void close() {
        room.reset();
        store.reset();
    }

    void reopen() {
        close();
        store = std::make_unique<FailingStore>(path);
        room = std::make_unique<Room>(store->file.load(), options(store.get()));
    }

    RoomOptions options(Store* saved_in) {
        return {.game = game,
                .hooks = std::make_shared<TradingHooks>(),
                .store = saved_in,
                .held = true,
                .on_changes = [this](const Changes& changes) { on_changes ? on_changes(changes) : void(); },
                .time = [this] { return now; }};
    }

    Answer run(const Command& command, const Actor& actor = Actor::game()) {
        now += std::chrono::seconds(1);
        Answer answer;
        room->submit(actor, command, [&](const Answer& given) { answer = given; });
        return answer;
    }

    std::vector<ObjectId> make(const Command& command, const Actor& actor = Actor::game()) {
        const Answer answer = run(command, actor);
        EXPECT_FALSE(answer.refusal) << answer.refusal.value_or(Refusal(Reason::invalid)).detail;
        return answer.created.ids();
    }

    std::vector<ObjectId> row(const char* name, const Cell& first, const Cell& step, int count, const Actor& actor) {
        PlacePieces command{name, {}};
        for (int index = 0; index < count; ++index) {
            command.placements.push_back({first + step * index});
        }
        return make(command, actor);
    }

    void act(const char* verb, ObjectId id, const Actor& actor) {
        make(Act{verb, ObjectId::none, std::to_string(static_cast<std::uint64_t>(id))}, actor);
    }

    Result<HistoryPage> ask(const HistoryQuery& query, const Actor& actor = Actor::game()) {
        std::optional<Result<HistoryPage>> page;
        room->read_history(actor, query, [&](Result<HistoryPage> given) { page = std::move(given); });
        return page.value();
    }

    std::vector<HistoryEntry> entries(const HistoryFilter& filter = {}, const Actor& actor = Actor::game()) {
        return ask({.filter = filter, .limit = max_entries_per_page}, actor)->entries;
    }

    Result<RollbackReport> try_rollback(const RollbackRequest& request, const Actor& actor = Actor::game()) {
        now += std::chrono::seconds(1);
        std::optional<Result<RollbackReport>> report;
        room->roll_back(actor, request, [&](Result<RollbackReport> given) { report = std::move(given); });
        return report.value();
    }

    RollbackReport roll_back(const RollbackRequest& request) { return *try_rollback(request); }
    RollbackReport roll_back(const Actor& actor) { return roll_back({{.player = actor.player()}}); }

    [[nodiscard]] const World& world() const { return room->world(); }
    [[nodiscard]] std::int64_t timber(const Actor& actor) const {
        return world().number({Holder::of(actor.player()), "timber"});
    }
    /// All that is saved but the clock.
    [[nodiscard]] std::string contents() const {
        const std::string script = save_script(world(), game);
        return script.substr(script.find('\n'));
    }

    Game game = trading_keep();
    Timestamp now = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()) + std::chrono::days(2);
    std::function<void(const Changes&)> on_changes;
    std::unique_ptr<FailingStore> store;
    std::unique_ptr<Room> room;
    Actor ann = Actor::as(PlayerId{1});
    Actor bo = Actor::as(PlayerId{2});
    Actor cy = Actor::as(PlayerId{3});
};

inline PlaceParts parts_in_rows(int count, double height = 0.5) {
    PlaceParts command;
    for (int index = 0; index < count; ++index) {
        const int line = index / 100;
        command.parts.push_back({.solid = {.position = {100 + 2 * (index % 100), height, 100 + 2 * line}}});
    }
    return command;
}

}  // namespace trowel::test
