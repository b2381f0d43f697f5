#include "hooks.hpp"

#include "formats/json/grid.hpp"
#include "formats/json/parts.hpp"
#include "formats/json/records.hpp"

#include <trowel/world/names.hpp>

namespace trowel::wasm {
namespace {

class HookVenue final : public script::Venue {
public:
    HookVenue(const Context& context, Transaction* transaction) : context_(context), transaction_(transaction) {}

    [[nodiscard]] const World& world() const override { return context_.world; }
    [[nodiscard]] const Game& game() const override { return context_.rules.game; }

    [[nodiscard]] Answer edit(const Actor& /*actor*/, Command command) override {
        return {bindings::write_for_hook(transaction_, command)};
    }

    [[nodiscard]] std::optional<Refusal> check(const Actor& /*actor*/, const Command& /*command*/) const override {
        return Refusal(Reason::not_allowed, "A hook cannot have a command judged");
    }

private:
    const Context& context_;
    Transaction* transaction_;
};

json::Value describe_edit(const Context& context) {
    const Bounds bounds = bindings::bounds_at_this_end(context);
    json::Value areas = json::Value::array();
    for (const AreaEntry& entry : context.site.areas) {
        areas.push_back(entry.id);
    }
    return {{"player", json::to_json(context.player, context.world)},
            {"role", name_of(context.role())},
            {"action", name_of_action(context.edit.action)},
            {"id", context.edit.id},
            {"object", json::description_of(context.object, context.world)},
            {"bounds", {{"low", json::to_json(bounds.low)}, {"high", json::to_json(bounds.high)}}},
            {"areas", areas},
            {"reaches_outside", context.site.reaches_outside},
            {"is_arriving", &context.object == context.edit.arriving()},
            {"is_reversal", context.is_reversal},
            {"index", &context.edit - context.command.data()},
            {"count", context.command.size()}};
}

Refusal refusal_from_js(const val& verdict) {
    const auto name = verdict["reason"].as<std::string>();
    const std::optional<Reason> reason = reason_named(name);
    return reason ? Refusal(*reason, verdict["detail"].as<std::string>())
                  : Refusal(Reason::invalid, "A rule failed: no such reason: " + name);
}

}  // namespace

std::string_view name_of_action(Action action) {
    constexpr auto names = std::to_array<std::string_view>(
        {"place", "retrieve", "move", "alter", "store", "demolish", "grant", "use", "rest", "fall", "restore"});
    static_assert(names.size() == static_cast<std::size_t>(Action::restore) + 1);
    return names[static_cast<std::size_t>(action)];
}

FunctionHooks::FunctionHooks(const val& functions) {
    for (std::size_t which = 0; which < count; ++which) {
        functions_[which] = functions[which];
    }
}

bool FunctionHooks::has_any() const {
    return !std::ranges::all_of(functions_, &val::isUndefined);
}

FunctionHooks::Verdict FunctionHooks::ask(Which which, const Context& context, Transaction* transaction) const {
    const val& function = functions_[static_cast<std::size_t>(which)];
    if (function.isUndefined()) {
        return {};
    }
    const std::string edit = json::to_line(describe_edit(context));
    HookVenue venue(context, transaction);
    venue_ = &venue;
    const val verdict = function(edit);
    venue_ = nullptr;
    return verdict.isNull() || verdict.isTrue() ? Verdict{.allows = verdict.isTrue()}
                                                : Verdict{refusal_from_js(verdict)};
}

}  // namespace trowel::wasm
