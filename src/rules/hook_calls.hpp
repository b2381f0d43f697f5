#pragma once

#include "rules/plan.hpp"

#include <trowel/rules/judge.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

#include <exception>
#include <functional>

namespace trowel {

/// Calls a game's hooks on the edits of one command.
class HookCalls {
public:
    HookCalls(const Rules& rules, const World& world, PlayerId player, const Plan& plan)
        : rules_(rules), world_(world), player_(player), plan_(plan) {}

    /// Calls `hook(hooks, context)` on the end of each edit that `end_of` gives, where that is not null, until one
    /// refuses.
    template <class EndOf, class Hook>
    [[nodiscard]] std::optional<Refusal> at_each(EndOf end_of, Hook hook) const {
        try {
            std::any notes;
            for (const Edit& edit : plan_.edits) {
                const Object* object = std::invoke(end_of, edit);
                if (object == nullptr) {
                    continue;
                }
                const std::span restored(plan_.other_writes.areas);
                const Site site =
                    object == edit.arriving() ? site_of(world_, *object, restored) : site_of(world_, *object);
                const Context context{rules_,      world_, player_,           edit,    *object, site,
                                      plan_.edits, notes,  plan_.is_reversal, restored};
                if (auto refusal = std::invoke(hook, hooks(), context)) {
                    return refusal;
                }
            }
            return std::nullopt;
        } catch (const std::exception& error) {
            return Refusal(Reason::invalid, std::string("A rule failed: ") + error.what());
        } catch (...) {
            return Refusal(Reason::invalid, "A rule failed");
        }
    }

private:
    [[nodiscard]] const Hooks& hooks() const { return rules_.hooks ? *rules_.hooks : ready_made_; }

    ReadyMadeHooks ready_made_;
    const Rules& rules_;
    const World& world_;
    PlayerId player_;
    const Plan& plan_;
};

}  // namespace trowel
