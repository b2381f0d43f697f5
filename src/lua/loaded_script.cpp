#include "lua/loaded_script.hpp"

#include "lua/call_host.hpp"
#include "lua/json_values.hpp"
#include "rules/sites.hpp"
#include "script/operation.hpp"

namespace trowel::lua {
namespace {

using script::Json;
using Kind = script::Operation::Kind;

constexpr std::uint64_t instructions_per_step = 4;
constexpr std::uint64_t steps_of_call = 32;
/// A ghost is judged in each frame, and a timer fails at each of its times.
constexpr std::size_t most_unreported_repeats = 1000;

/// A script is within a command, so it has no operation that lets time pass, restores a world, or undoes.
void put_operation_names(Encoder& encoder, std::initializer_list<Kind> kinds) {
    std::vector<std::string_view> names;
    for (const script::Operation& operation : script::common_operations()) {
        if (std::ranges::count(kinds, operation.kind) > 0 && operation.name != "undo" && operation.name != "redo") {
            names.push_back(operation.name);
        }
    }
    encoder.put_count(names.size());
    for (const std::string_view name : names) {
        encoder.put_text(name);
    }
}

LoadedScript::Functions take_functions(Decoder& answer) {
    LoadedScript::Functions functions;
    for (std::uint32_t left = answer.take_count(); left > 0; --left) {
        const std::string_view name = answer.take_text();
        functions.emplace(name, answer.take<std::int32_t>());
    }
    return functions;
}

/// Lua shortens a longer name in its messages.
std::string shown_path(const std::string& path) {
    constexpr std::size_t longest = 58;
    return path.size() <= longest ? path : path.substr(path.size() - longest);
}

/// Nothing if they are not JSON, or nest too deeply.
std::optional<Json> parsed_args(const std::string& args) {
    bool is_shallow = true;
    const auto note_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        is_shallow = is_shallow && depth < max_value_depth;
        return is_shallow;
    };
    Json parsed = args.empty() ? Json::object() : Json::parse(args, note_depth, false);
    return is_shallow && !parsed.is_discarded() ? std::optional(std::move(parsed)) : std::nullopt;
}

}  // namespace

LoadedScript::LoadedScript(const GameScript& script, std::unique_ptr<LuaEngine> engine, Log log)
    : path_(shown_path(script.path)), engine_(std::move(engine)), log_(std::move(log)) {
    Encoder request;
    request.put(Request::load).put_text(path_).put_text(without_byte_order_mark(*script.source));
    put_operation_names(request, {Kind::read_only});
    put_operation_names(request, {Kind::player_edit, Kind::game_edit});
    CallHost host(*this, nullptr, nullptr);
    const std::string bytes = engine_->run(request.bytes, std::ref(host));

    Decoder answer(bytes);
    const auto status = answer.take<Status>();
    std::ignore = answer.take<std::int64_t>();
    const std::string_view error = answer.take_text();
    std::ignore = answer.take_text();
    if (status != Status::passed) {
        report(error_.emplace(error));
        return;
    }
    functions_ = take_functions(answer);
    verbs_ = take_functions(answer);
    for (std::uint32_t left = answer.take_count(); left > 0; --left) {
        timer_seconds_.push_back(answer.take<double>());
    }
    std::ranges::transform(hook_names, has_hook_.begin(),
                           [&](std::string_view name) { return functions_.contains(name); });
}

ForeignHooks::Verdict LoadedScript::call_hook(ForeignHooks::Which which, const Context& context) {
    const auto index = static_cast<std::size_t>(which);
    if (error_ || !has_hook_.at(index)) {
        return {error_ ? std::optional(fail(*error_)) : std::nullopt};
    }
    const bool is_check = which <= ForeignHooks::Which::check_place;
    Encoder request;
    request.put(is_check ? Request::check : Request::hook).put_text(hook_names.at(index));
    if (!is_check) {
        put_edit(request, HookEdit(context), context.world);
    }
    return call(request, &context, is_check ? nullptr : context.consequences);
}

std::optional<Refusal> LoadedScript::call_verb(PlayerId player, const Act& act, Consequences& consequences) {
    std::optional<Json> args = parsed_args(act.args);
    if (!args) {
        return Refusal(Reason::invalid, "A verb's args must be JSON, nested less than 16 deep");
    }
    Encoder request;
    put_json(request.put(Request::verb).put_text(act.verb), {{"player", script::to_json(player, consequences.world())},
                                                             {"verb", act.verb},
                                                             {"id", act.id != ObjectId::none ? Json(act.id) : Json()},
                                                             {"args", std::move(*args)}});
    return call(request, nullptr, &consequences).refusal;
}

std::vector<Timer> LoadedScript::timers() {
    std::vector<Timer> all;
    for (const double seconds : timer_seconds_) {
        const auto run = [script = shared_from_this(),
                          index = static_cast<std::int32_t>(all.size())](Consequences& consequences) {
            std::optional<Refusal> refusal =
                script->call(Encoder().put(Request::timer).put(index), nullptr, &consequences).refusal;
            // Nobody is answered for a timer, so the log is the only place to tell of this.
            if (refusal && !refusal->detail.starts_with(rule_failed)) {
                script->report(script->path_ + ": timer " + std::to_string(index + 1) + " was refused as " +
                               std::string(name_of(refusal->reason)) + (refusal->detail.empty() ? "" : ": ") +
                               refusal->detail);
            }
            return refusal;
        };
        all.push_back({seconds, {run}});
    }
    return all;
}

Procedure LoadedScript::deferred(std::int32_t number) {
    // The procedure may be copied, or be dropped without having run.
    const auto release = [script = shared_from_this(), number](LoadedScript* /*same*/) {
        std::ignore = script->engine_->run(Encoder().put(Request::release).put(number).bytes, {});
    };
    return {[script = std::shared_ptr<LoadedScript>(this, release), number](Consequences& consequences) {
        return script->call(Encoder().put(Request::deferred).put(number), nullptr, &consequences).refusal;
    }};
}

ForeignHooks::Verdict LoadedScript::call(const Encoder& request, const Context* context, Consequences* consequences) {
    CallHost host(*this, context, consequences);
    const std::string bytes = engine_->run(request.bytes, std::ref(host));
    Decoder answer(bytes);
    const auto status = answer.take<Status>();
    const std::uint64_t steps =
        steps_of_call + static_cast<std::uint64_t>(answer.take<std::int64_t>()) / instructions_per_step;
    if (consequences != nullptr) {
        consequences->charge(steps);
    } else if (context != nullptr) {
        meter_of(*context).spend(steps);
    }
    const std::string_view first = answer.take_text();
    if (status != Status::refused) {
        return {status == Status::failed ? std::optional(fail(std::string(first))) : std::nullopt,
                status == Status::allowed};
    }
    const std::optional<Reason> reason = reason_named(first);
    return {reason ? Refusal(*reason, answer.take_text())
                   : fail(path_ + ": refuse was given \"" + std::string(first) +
                          R"(", which is no reason, as "blocked" is)")};
}

Refusal LoadedScript::fail(const std::string& error) {
    report(error);
    return Refusal(Reason::invalid, std::string(rule_failed) + error);
}

void LoadedScript::report(const std::string& line) {
    if (line != last_report_ || ++repeats_ == most_unreported_repeats) {
        last_report_ = line;
        repeats_ = 0;
        print(line);
    }
}

void LoadedScript::print(const std::string& line) const {
    constexpr std::size_t longest_line = 1000;
    if (log_) {
        log_(std::string(shortened(line, longest_line)));
    }
}

}  // namespace trowel::lua
