#include "script/hook_fields.hpp"
#include "script/reading.hpp"

#include <trowel/rules/time_of_day.hpp>

// The operations that go with a game's own rules: verbs, messages, batches and the clock.
namespace trowel::script {
namespace {

Reply act(const Call& call) {
    if (call.actor.player() == PlayerId::none && !call.fields.has("for")) {
        call.fields.require_any({"as"});
    }
    auto command = read_command<Act>(call.fields);
    const auto args = call.fields.optional<Json>({"args", "Any JSON of up to 1 KiB, for the verb to read."});
    command.args = args ? to_line(*args) : "";
    return edit(call, command);
}

/// A batch that names nobody is a player's, and so is in their undo, if that player asks for every one of its lines.
Actor asker_of_batch(const Call& call, const Json::array_t& lines) {
    if (!call.actor.is_game() || call.actor.player() != PlayerId::none || lines.empty()) {
        return call.actor;
    }
    const Json name = lines.front().value("as", Json());
    const bool is_one_player = name.is_string() && std::ranges::all_of(lines, [&](const Json& line) {
                                   return line.value("as", Json()) == name;
                               });
    const PlayerId player = is_one_player ? call.target.world().player_named(name.get<std::string>()) : PlayerId::none;
    return player != PlayerId::none ? Actor::as(player) : call.actor;
}

/// Runs a batch's lines within its command.
class BatchRun {
public:
    BatchRun(const Call& call, Json::array_t lines)
        : actor_(asker_of_batch(call, lines)), lines_(std::move(lines)), clipboards_(call.target.clipboards) {}

    [[nodiscard]] Reply submit_to(const Call& call) {
        const Procedure procedure{std::bind_front(&BatchRun::run, this)};
        const Answer answer = submit({call.target, call.fields, actor_, call.dry, call.effects}, procedure);
        if (error_) {
            throw Unreadable(*error_);
        }
        if (answer.refusal) {
            return *answer.refusal;
        }
        if (!call.dry) {
            call.target.clipboards = std::move(clipboards_);
        }
        return Json{{"answers", std::move(answers_)}};
    }

private:
    [[nodiscard]] std::optional<Refusal> run(Consequences& consequences) {
        const std::unique_ptr<Target> target = target_of(consequences);
        target->clipboards = std::move(clipboards_);
        for (Json& line : lines_) {
            Reply reply = run_line(*target, std::move(line));
            if (!reply) {
                return reply.refusal();
            }
            answers_.push_back(answer_of(std::move(reply)));
        }
        clipboards_ = std::move(target->clipboards);
        return std::nullopt;
    }

    [[nodiscard]] Reply run_line(Target& target, Json line) {
        if (!actor_.is_game() && line.value("as", Json()) == to_json(actor_.player(), target.world())) {
            line.erase("as");
        }
        try {
            Fields fields(std::move(line), target.world());
            return perform(target, fields, {.actor = actor_});
        } catch (const Unreadable& fault) {
            error_ = "op " + std::to_string(answers_.size() + 1) + " of the batch: " + fault.what();
            return Refusal(Reason::invalid, *error_);
        }
    }

    Actor actor_;
    Json::array_t lines_;
    decltype(Target::clipboards) clipboards_;
    Json answers_ = Json::array();
    std::optional<std::string> error_;
};

Reply batch(const Call& call) {
    auto lines = call.fields.required<Lines>({"ops", "Up to 1,000 operations, each with its `op`."});
    call.fields.finish();
    if (lines.objects.size() > max_commands_per_batch) {
        return Refusal(Reason::invalid, "A batch takes at most 1000 ops");
    }
    return BatchRun(call, std::move(lines.objects)).submit_to(call);
}

Reply read_clock(const Call& call) {
    call.fields.finish();
    const std::uint64_t ticks = call.target.world().clock();
    return Json{{"seconds", static_cast<double>(ticks) / ticks_per_second}, {"ticks", ticks}};
}

Reply read_time_of_day(const Call& call) {
    call.fields.finish();
    return Json{{"hour", time_of_day(call.target.game(), call.target.world())}};
}

Reply read_whole_command(const Call& call) {
    call.fields.finish();
    const Context* context = call.target.context();
    if (context == nullptr) {
        return Refusal(Reason::invalid, "Only one of the four hooks has a command");
    }
    Json edits = Json::array();
    for (const Edit& each : context->command) {
        const Object* object = each.arriving() != nullptr ? each.arriving() : each.leaving();
        edits.push_back(to_json(each, context->world));
        edits.back()["bounds"] =
            object != nullptr && !is_stored(*object) ? to_json(bounds_of_object(*object, context->world)) : nullptr;
    }
    return Json{{"edits", std::move(edits)}};
}

}  // namespace

std::span<const Operation> rule_operations() {
    using enum Operation::Kind;
    static constexpr auto table = std::to_array<Operation>({
        {"act", act, player_edit, "Uses one of the game's verbs."},
        {"batch", batch, player_edit, "Carries out several operations whole or not at all, as one step of undo.",
         "answers: answers, collapsed?: ids"},
        {"tell", plain<Tell>, game_edit, "Shows a line of text to a player, or to all."},
        {"clock", read_clock, read_only, "Reads the game's clock.", "seconds: number, ticks: integer"},
        {"time_of_day", read_time_of_day, read_only, "Reads the time of day, in hours.", "hour: number"},
        {"set_time_of_day", plain<SetTimeOfDay>, player_edit, "Sets the time of day."},
        {"command", read_whole_command, read_only, "Within a hook, lists all the edits of its command.",
         "edits: edits"},
    });
    return table;
}

}  // namespace trowel::script
