#pragma once

#include "rules/plan.hpp"
#include "rules/sites.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

#include <exception>
#include <functional>

namespace trowel {

/// Calls a game's own code. If that throws, it counts as refusing.
template <class Call>
[[nodiscard]] std::optional<Refusal> refusing_on_exception(const Call& call) {
    try {
        return call();
    } catch (const std::exception& error) {
        return Refusal(Reason::invalid, std::string("A rule failed: ") + error.what());
    } catch (...) {
        return Refusal(Reason::invalid, "A rule failed");
    }
}

/// Calls a game's hooks on the edits of one command.
class HookCalls {
public:
    HookCalls(const Rules& rules, const World& world, PlayerId player, const Plan& plan, WorkMeter& meter,
              Consequences* consequences = nullptr)
        : rules_(rules),
          world_(world),
          player_(player),
          plan_(plan),
          state_{meter, PlannedAreas(plan.other_writes.areas)},
          consequences_(consequences) {}

    /// Calls `hook(hooks, context)` on the end of each edit that `end_of` gives, where that is not null, until one
    /// refuses.
    template <class EndOf, class Hook>
    [[nodiscard]] std::optional<Refusal> at_each(EndOf end_of, Hook hook) const {
        return refusing_on_exception([&]() -> std::optional<Refusal> {
            std::any notes;
            SiteFinder sites(world_, state_, plan_.edits.size());
            for (const Edit& edit : plan_.edits) {
                const Object* object = std::invoke(end_of, edit);
                if (object == nullptr || std::ranges::binary_search(plan_.consequential, edit.id)) {
                    continue;
                }
                if (auto refusal = at_one(edit, *object, sites.find(edit, *object), notes, hook)) {
                    return refusal;
                }
            }
            return std::nullopt;
        });
    }

private:
    template <class Hook>
    [[nodiscard]] std::optional<Refusal> at_one(const Edit& edit, const Object& object, const Site& site,
                                                std::any& notes, Hook& hook) const {
        const WorkMeter& meter = state_.meter;
        if (meter.is_exhausted()) {
            return Refusal(Reason::too_fast, "Too many areas overlap there. Edit fewer objects at once");
        }
        const Context context{rules_,
                              world_,
                              player_,
                              edit,
                              object,
                              site,
                              plan_.edits,
                              notes,
                              plan_.is_reversal,
                              plan_.other_writes.areas,
                              &state_,
                              consequences_};
        std::optional<Refusal> refusal = std::invoke(hook, hooks(), context);
        // The hook's own searches were then cut short, so its answer means nothing.
        if (meter.is_exhausted()) {
            return Refusal(Reason::too_fast, "Too many areas and objects are there. Edit fewer at once");
        }
        return refusal;
    }

    [[nodiscard]] const Hooks& hooks() const { return rules_.hooks ? *rules_.hooks : ready_made_; }

    ReadyMadeHooks ready_made_;
    const Rules& rules_;
    const World& world_;
    PlayerId player_;
    const Plan& plan_;
    CommandState state_;
    Consequences* consequences_;
};

}  // namespace trowel
