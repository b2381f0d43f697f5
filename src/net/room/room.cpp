#include "base/existing.hpp"
#include "geometry/preconditions.hpp"
#include "net/room/game_change.hpp"
#include "net/room/game_clock.hpp"
#include "net/room/history_requests.hpp"
#include "net/room/message_handler.hpp"
#include "net/room/room_internals.hpp"
#include "net/room/side_saves.hpp"
#include "rules/exposure.hpp"
#include "rules/plan.hpp"
#include "rules/targets.hpp"
#include "world/internals.hpp"

#include <ranges>
#include <utility>

namespace trowel {
namespace {

/// Keeps a flag up for as long as it lives.
class RaisedFlag {
public:
    explicit RaisedFlag(bool& flag) : flag_(flag) { flag_ = true; }
    ~RaisedFlag() { flag_ = false; }
    RaisedFlag(const RaisedFlag&) = delete;
    RaisedFlag& operator=(const RaisedFlag&) = delete;

private:
    bool& flag_;
};

/// What `Room::set_rules` was given.
struct NewRules {
    Game game;
    std::shared_ptr<const Hooks> hooks;
    std::vector<std::shared_ptr<Activity>> activities;
};

/// Returns the game's setting, or throws.
Setting checked_setting(const Game& game, const Hooks* hooks, std::span<const std::shared_ptr<Activity>> activities) {
    require_argument(std::ranges::count(activities, nullptr) == 0, "An activity must not be null");
    require_argument(game.script.path.empty() || hooks != nullptr, "A game with a script needs make_lua_hooks");
    return game.setting();
}

/// Of the pages that have requests in the save.
void add_receipts(CommitBatch& save) {
    std::map<PageKey, const RequestLog*> pages;
    for (const PendingReply& replies : save.replies) {
        if (replies.page) {
            pages.emplace(replies.page->key, replies.page.get());
        }
    }
    for (const auto& [key, page] : pages) {
        save.commit.receipts.push_back(
            {key, wire::encode_record({.visit = page->visit, .receipts = page->receipts()})});
    }
}

}  // namespace

Event::Kind kind_of_event(const Edit& edit) {
    if (edit.arriving() == nullptr) {
        return Event::Kind::removed;
    }
    return edit.action == Action::place || edit.action == Action::restore ? Event::Kind::placed : Event::Kind::moved;
}

/// A room goes round one loop: carry out what is waiting, save it, tell everybody. Between the last step and the first
/// the world is just as it is on disk, and only then is it read for pages, so none can learn of an edit that is lost.
struct Room::Impl {
    Impl(World loaded, RoomOptions given) : world(std::move(loaded)), options(std::move(given)) {
        take_up_rules(options.activities);
    }

    void take_up_rules(std::span<const std::shared_ptr<Activity>> its_activities);
    void switch_rules(NewRules given);

    void follow_game(const std::optional<GameRecord>& saved);
    void review_world();
    void warn_of_lost_pieces() const;
    void warn_of_lost_teams() const;
    void tick(double time);
    void catch_up();
    void run_activities();
    void post_catching_up();
    [[nodiscard]] bool is_side_save_due() const;
    void start_saving();
    void finish_saving(const std::optional<std::string>& failure);
    void take_back(const Refusal& refusal);
    void tell_game(std::size_t index) const;
    void warn(const std::string& warning) const;
    void warn_if_filling_up();

    World world;
    RoomOptions options;
    Rules rules{std::move(options.game), options.held || options.store != nullptr, options.hooks};
    double now = 0;
    Recorder recorder{world, rules, options};
    Histories histories{world, recorder.log()};
    RateLimits limits{rules.game.network};
    RequestLogs logs{options.store != nullptr ? options.store->receipts() : Receipts()};
    Connections clients{rules, world};
    Characters characters{world, rules.game, options.walks_characters,
                          options.store != nullptr ? options.store->characters() : std::nullopt};
    SideSaves side_saves{world, characters, options.store != nullptr&& options.store->keeps_clock()};
    GameClock clock{world};
    Activities activities{world, options.activities};
    CommandQueue commands{{world, rules, options, histories, recorder, limits, now}};
    HistoryRequests history_requests{{world, rules, options, recorder, commands, [this] { catch_up(); }}};
    Replicator replicator{{world, rules, histories, clients, limits, characters, activities, now}};
    MessageHandler messages{world, rules, clients, logs, limits, commands, replicator, characters, now};

    std::optional<NewRules> new_rules;
    CommitBatch save;
    std::size_t told = 0;  ///< How many of its answers the game has had.
    bool has_ticked = false;
    bool is_saving = false;
    bool is_catching_up = false;
    bool is_shut = false;
    bool is_filling_up = false;
    std::shared_ptr<bool> has_posted = std::make_shared<bool>(false);  ///< Shared, since the task may outlive the room.
};

void Room::Impl::take_up_rules(std::span<const std::shared_ptr<Activity>> its_activities) {
    world.set_up(checked_setting(rules.game, rules.hooks.get(), its_activities));
    for (const auto& activity : its_activities) {
        activity->attach(rules);
    }
    clock.follow(rules);
}

void Room::Impl::switch_rules(NewRules given) {
    const GameRecord before = record_of(rules.game);
    rules.game = std::move(given.game);
    rules.hooks = std::move(given.hooks);
    take_up_rules(given.activities);
    recorder.follow_game();
    activities.replace(std::move(given.activities));
    options.activities.clear();
    limits = RateLimits(rules.game.network);
    characters.follow_game();
    follow_game(before);
    review_world();
    replicator.forget_blueprint_summaries();
    clients.restart_all();
}

/// For a world that may have been built under other rules.
void Room::Impl::review_world() {
    warn_of_lost_pieces();
    warn_of_lost_teams();
    const SupportTable* support = WorldInternals::support(world);
    if (const std::size_t count = support != nullptr ? support->count_unsupported(world) : 0; count > 0) {
        warn(std::to_string(count) + " of this world's pieces have no support; they stand, and hold nothing up");
    }
    if (WorldInternals::decay(world) != nullptr && !exposure_writes(world, world.piece_ids()).traits.empty()) {
        commands.take_timer({{[](Consequences& consequences) {
            const World& now_built = consequences.world();
            consequences.transaction().write(exposure_writes(now_built, now_built.piece_ids()));
            return std::optional<Refusal>();
        }}});
    }
}

void Room::Impl::warn_of_lost_pieces() const {
    for (const auto& [name, count] : world.lost_pieces()) {
        warn("the game has no piece called \"" + name + "\"; the world keeps its " + std::to_string(count) +
             " of them, as plain boxes");
    }
}

void Room::Impl::warn_of_lost_teams() const {
    const auto count = std::ranges::count_if(
        world.players(), [&](const auto& entry) { return entry.second.team != world.team_of(entry.first); });
    if (count > 0) {
        warn(std::to_string(count) +
             " of this world's players are in a team that the game lacks; they count as in none until it is back");
    }
}

void Room::Impl::follow_game(const std::optional<GameRecord>& saved) {
    const GameRecord present = record_of(rules.game);
    if (saved == present) {
        return;
    }
    for (const std::string& line : describe_changes(saved.value_or(present), present)) {
        warn(line);
    }
    Changes changes = commit(world, claims_following_markers(world, saved, present));
    if (!saved && !changes.empty()) {
        warn("the grid seems to have changed under this world, so " + std::to_string(changes.areas.size()) +
             " of its claims have been centred on their pieces again");
    }
    side_saves.note_game(present, std::move(changes));
}

void Room::Impl::tick(double time) {
    require_argument(std::isfinite(time), "A tick's time must be finite");
    const double seconds = std::exchange(has_ticked, true) ? time - now : 0;
    now = time;
    messages.drop_silent_clients();
    // Or a page could send a command and hang up, to have it judged with no reach.
    if (commands.is_idle()) {
        characters.keep_only(clients.players());
    }
    characters.pass(seconds);
    activities.pass(seconds);
    clock.pass(seconds);
    replicator.tick();
    catch_up();
}

/// It is a loop, so that replies which submit further commands neither nest nor overtake the rest. If a reply throws,
/// the next call goes on from there.
void Room::Impl::catch_up() {
    if (is_catching_up) {
        return;
    }
    const RaisedFlag flag(is_catching_up);
    while (!is_saving) {
        while (told < save.replies.size()) {
            tell_game(told++);
        }
        if (new_rules) {
            switch_rules(existing(std::exchange(new_rules, std::nullopt)));
        }
        run_activities();
        replicator.send_world(options.post != nullptr);
        save = commands.carry_out_some();
        clock.note_timer_work(commands.timer_work());
        told = 0;
        if (save.replies.empty() && !is_side_save_due()) {
            break;
        }
        start_saving();
    }
    // A save of characters alone holds back no edit, so walking need not wait for the disk.
    if (is_saving && save.replies.empty()) {
        run_activities();
        replicator.send_world(options.post != nullptr);
    }
    if (replicator.has_queued_clients() && (!is_saving || save.replies.empty())) {
        post_catching_up();
    }
    if (is_shut && !is_saving && commands.is_idle()) {
        for (const ClientId id : clients.ids()) {
            clients.hang_up(id, "");
        }
    }
}

void Room::Impl::post_catching_up() {
    if (options.post && !std::exchange(*has_posted, true)) {
        options.post([this, posted = std::weak_ptr(has_posted)] {
            if (!posted.expired()) {
                *has_posted = false;
                catch_up();
            }
        });
    }
}

/// A room that is only looked at is not written to, so only one that runs by the clock purges its history unasked.
bool Room::Impl::is_side_save_due() const {
    return side_saves.is_due(now) ||
           (has_ticked && options.store != nullptr && side_saves.has_room_for_upkeep(now) && recorder.is_purge_due());
}

/// Not while the game has commands waiting, since the last of theirs may be among them.
void Room::Impl::run_activities() {
    while (!commands.has_game_commands() && !is_shut) {
        for (Command& command : activities.run()) {
            commands.take(Actor::game(), std::move(command), {});
        }
        for (DueTimer& timer : commands.has_game_commands() ? std::vector<DueTimer>() : clock.advance()) {
            commands.take_timer(std::move(timer));
        }
        const std::size_t stepped = commands.has_game_commands() ? 0 : clock.take_steps();
        if (stepped == 0) {
            return;
        }
        activities.add_ticks(stepped);
        side_saves.make_clock_due();
    }
}

void Room::Impl::start_saving() {
    is_saving = true;
    save.commit.receipts = logs.take_forgotten();
    const bool is_unchanged = std::ranges::all_of(save.commit.changes, &Changes::empty) &&
                              save.commit.receipts.empty() && save.commit.replies.empty() && !recorder.has_unsaved();
    if (options.store == nullptr || (is_unchanged && !is_side_save_due())) {
        recorder.save_in_memory(save.commit, has_ticked);
        finish_saving(std::nullopt);
        return;
    }
    add_receipts(save);
    side_saves.add_to(save.commit, now);
    recorder.add_to(save.commit, save.commit.changes.size() - save.replies.size(), has_ticked);
    options.store->save(save.commit, [this](const auto& failure) {
        side_saves.take_from(save.commit, !failure, now);
        finish_saving(failure);
    });
}

void Room::Impl::finish_saving(const std::optional<std::string>& failure) {
    if (failure) {
        take_back(Refusal(Reason::not_saved, *failure));
    }
    recorder.finish(!failure);
    histories.keep();
    activities.notice(save.commit.changes);
    replicator.hear(save);
    is_saving = false;
    warn_if_filling_up();
    catch_up();
}

/// What was waiting may have counted on what has failed, so it goes too.
void Room::Impl::take_back(const Refusal& refusal) {
    for (std::size_t index = save.replies.size(); index-- > 0;) {
        WorldInternals::commit_unchecked(world, std::exchange(save.commit.changes[index], {}).backward());
        PendingReply& replies = save.replies[index];
        replies.edits.clear();
        replies.messages.clear();
        replies.answer = {.refusal = refusal};
        if (replies.page) {
            replies.page->amend(replies.sequence, refusal);
        }
    }
    histories.take_back();
    commands.refuse_all(refusal);
}

void Room::Impl::tell_game(std::size_t index) const {
    const PendingReply& replies = save.replies[index];
    if (options.on_changes && !save.commit.changes[index].empty()) {
        options.on_changes(save.commit.changes[index]);
    }
    const auto last_event = std::ranges::find_if(std::views::reverse(replies.edits),
                                                 [](const Edit& edit) { return edit.action != Action::grant; });
    for (const Edit& edit : replies.edits) {
        if (edit.action != Action::grant) {
            options.on_event({kind_of_event(edit), edit.player, edit, replies.entry,
                              replies.entry != 0 && replies.ends_entry && &edit == &*last_event});
        }
    }
    if (options.on_message) {
        std::ranges::for_each(replies.messages, options.on_message);
    }
    if (options.on_answer && !replies.ends_task) {
        options.on_answer(replies.answer);
    }
    if (replies.reply) {
        replies.reply(replies.answer);
    }
}

void Room::Impl::warn(const std::string& warning) const {
    if (options.on_warning) {
        options.on_warning(warning);
    }
}

/// Once at three quarters, and not again until the world has been well under that.
void Room::Impl::warn_if_filling_up() {
    const std::uint64_t most = rules.game.rules.max_objects;
    const std::uint64_t count = world.object_count();
    if (3 * count < 2 * most) {
        is_filling_up = false;
    } else if (4 * count >= 3 * most && !std::exchange(is_filling_up, true)) {
        warn("the world holds " + std::to_string(count) + " objects, of the " + std::to_string(most) +
             " that max_pieces allows");
    }
}

Room::Room(World world, RoomOptions options) : impl_(std::make_unique<Impl>(std::move(world), std::move(options))) {
    if (const Store* store = impl_->options.store) {
        impl_->follow_game(store->game());
    }
    impl_->review_world();
    impl_->warn_if_filling_up();
}

Room::~Room() = default;

const World& Room::world() const {
    return impl_->world;
}

const Rules& Room::rules() const {
    return impl_->rules;
}

void Room::add_scenery(std::shared_ptr<const Obstacles> scenery) {
    impl_->world.add_scenery(std::move(scenery));
}

void Room::recompute_support() {
    impl_->world.recompute_support();
}

void Room::set_character(PlayerId player, const std::optional<Vec3>& feet) {
    impl_->characters.place(player, feet);
}

void Room::submit(const Actor& actor, Command command, Reply reply) {
    RoomInternals::submit(*this, actor, std::move(command), {}, std::move(reply));
}

void Room::run_task(Task task, Reply reply) {
    require_argument(task != nullptr, "A task must not be empty");
    impl_->commands.take(std::move(task), std::move(reply));
    impl_->catch_up();
}

void Room::read_history(const Actor& actor, HistoryQuery query, std::function<void(Result<HistoryPage>)> reply) {
    require_argument(reply != nullptr, "A query needs a reply");
    impl_->history_requests.read(actor, std::move(query), std::move(reply));
    impl_->catch_up();
}

void Room::roll_back(const Actor& actor, RollbackRequest request, std::function<void(Result<RollbackReport>)> reply) {
    require_argument(reply != nullptr, "A rollback needs a reply");
    impl_->history_requests.roll_back(actor, std::move(request), std::move(reply));
    impl_->catch_up();
}

std::optional<Timestamp> Room::history_time() const {
    return impl_->recorder.log() != nullptr ? std::optional(impl_->recorder.now()) : std::nullopt;
}

EntryNumber Room::last_entry() const {
    return impl_->recorder.last_saved_entry();
}

void Room::set_rules(Game game, std::shared_ptr<const Hooks> hooks, std::vector<std::shared_ptr<Activity>> activities) {
    static_cast<void>(checked_setting(game, hooks.get(), activities));
    impl_->new_rules = {std::move(game), std::move(hooks), std::move(activities)};
    impl_->catch_up();
}

void Room::set_clock(std::uint64_t ticks) {
    require_argument(ticks <= max_clock, "A clock must be less than 2^53");
    impl_->world.set_clock(ticks);
    impl_->side_saves.make_clock_due();
    impl_->catch_up();
}

std::optional<Refusal> Room::check(const Actor& actor, const Command& command) const {
    if (is_one_of<CommandBatch, Procedure>(command)) {
        const Result<Plan> plan = rehearse(rules(), impl_->world, actor, command, world().next_id());
        return plan ? std::nullopt : std::optional(plan.refusal());
    }

    return actor.is_game() ? find_refusal(rules(), world(), actor, command)
                           : impl_->histories.ready_for(actor.player(), command)
                                 .find_refusal(rules(), world(), actor.player(), command);
}

ClientId Room::connect(Link& link, PlayerId player) {
    impl_->characters.note_connection(player);
    return impl_->clients.add(link, player);
}

void Room::receive(ClientId client, ByteView message) {
    Connection* found = impl_->is_shut ? nullptr : impl_->clients.find(client);
    if (found != nullptr && impl_->messages.receive(*found, message)) {
        impl_->catch_up();
    }
}

void Room::disconnect(ClientId client) {
    impl_->clients.forget(client);
}

std::size_t Room::longest_message_from(ClientId client) const {
    const Connection* found = impl_->clients.find(client);
    return found != nullptr ? impl_->messages.longest_message_from(*found) : wire::longest_message(Role::visitor);
}

void Room::tick(double now) {
    impl_->tick(now);
}

void Room::step(std::size_t ticks) {
    impl_->clock.add_steps(ticks);
    impl_->catch_up();
}

void Room::shut() {
    if (!std::exchange(impl_->is_shut, true)) {
        impl_->side_saves.make_due();
        impl_->history_requests.stop();
    }
    impl_->catch_up();
}

bool Room::is_idle() const {
    return !impl_->is_saving && impl_->commands.is_idle() && impl_->history_requests.is_idle();
}

void RoomInternals::submit(Room& room, const Actor& actor, Command command, std::string_view op, Room::Reply reply) {
    room.impl_->commands.take(actor, std::move(command), std::move(reply), op);
    room.impl_->catch_up();
}

}  // namespace trowel
