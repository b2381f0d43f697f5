#include "formats/encoding.hpp"
#include "script/layout.hpp"
#include "script/operation.hpp"

namespace trowel {
namespace {

LineAnswer answer_for(const script::Reply& reply) {
    std::string json = script::to_line(script::answer_of(reply));
    if (!reply) {
        return {std::move(json), reply.refusal()};
    }
    return {.json = std::move(json), .warnings = reply->value("warnings", std::vector<std::string>())};
}

std::string cause_of_failure(const LineAnswer& answer) {
    if (!answer.refusal) {
        return answer.error.value_or("");
    }
    const auto& [reason, detail] = *answer.refusal;
    return "refused as " + std::string(name_of(reason)) + (detail.empty() ? "" : ": " + detail);
}

}  // namespace

Interpreter::Interpreter(Room& room, ScriptHost* host) : target_(script::target_of(room)) {
    target_->host = host;
}

Interpreter::Interpreter(Replica& replica) : target_(script::target_of(replica)) {}

Interpreter::Interpreter(const Context& context, Transaction* transaction)
    : target_(script::target_of(context, transaction)) {}

Interpreter::Interpreter(Consequences& consequences) : target_(script::target_of(consequences)) {}

Interpreter::~Interpreter() = default;

const World& Interpreter::world() const {
    return target_->world();
}

const Game& Interpreter::game() const {
    return target_->game();
}

LineAnswer Interpreter::run(std::string_view line, const LineOptions& options) {
    LineOptions completed = options;
    completed.actor = options.actor.is_game() ? target_->in_place_of_game(options.actor) : options.actor;
    target_->late_reply = nullptr;
    if (options.on_late_answer) {
        target_->late_reply = [late = options.on_late_answer](const script::Reply& reply) { late(answer_for(reply)); };
    }
    try {
        const script::Reply reply = script::perform(*target_, script::trimmed(line), completed);
        return options.on_late_answer && !target_->late_reply ? LineAnswer{.is_late = true} : answer_for(reply);
    } catch (const script::Unreadable& fault) {
        const std::string place = options.line_number > 0 ? "line " + std::to_string(options.line_number) + ": " : "";
        const std::string error = place + fault.what();
        return {.json = script::to_line({{"ok", false}, {"error", error}}), .error = error};
    }
}

Playback Interpreter::play(std::string_view script, std::size_t max_failures, ScriptPermission permission) {
    Playback playback;
    std::size_t number = 0;
    while (!script.empty() && playback.failures.size() < max_failures) {
        const std::string_view line = script.substr(0, script.find('\n'));
        script.remove_prefix(std::min(line.size() + 1, script.size()));
        ++number;
        const LineAnswer answer = is_blank_line(line) ? LineAnswer() : run(line, {.permission = permission});
        playback.warnings.insert(playback.warnings.end(), answer.warnings.begin(), answer.warnings.end());
        if (!answer.ok()) {
            playback.failures.push_back({number, cause_of_failure(answer)});
        }
    }
    if (script.empty() && is_restoring()) {
        // If the last line has failed, this is why.
        std::erase_if(playback.failures, [&](const Mistake& failure) { return failure.line == number; });
        playback.failures.push_back({number, R"(the script is cut off before its "end")"});
    }
    if (!playback.failures.empty()) {
        abandon_restoring();
    }
    return playback;
}

Answer Interpreter::submit(const Actor& actor, Command command, bool dry) {
    return dry ? Answer{target_->check(actor, command)} : target_->edit(actor, std::move(command), {});
}

bool Interpreter::is_restoring() const {
    return target_->restoration.is_open;
}

void Interpreter::abandon_restoring() {
    target_->restoration = {};
}

bool is_blank_line(std::string_view line) {
    return script::trimmed(line).empty();
}

bool is_script(std::string_view file) {
    return (first_letter_of(file) == '{' || script::starts_array_of_objects(file)) && !wide_encoding_of(file);
}

}  // namespace trowel
