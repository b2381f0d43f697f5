#include "world_owner.hpp"

#include <trowel/lua/lua_hooks.hpp>

#include <cstdio>
#include <memory>
#include <utility>

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_transaction {
    const trowel::Context& context;
    trowel::Transaction* transaction;
};

namespace trowel::c {
namespace {

static_assert(TROWEL_DEMOLISH == static_cast<int>(Action::demolish) && TROWEL_USE == static_cast<int>(Action::use));
static_assert(TROWEL_COLLAPSE == static_cast<int>(Action::collapse) &&
              TROWEL_UPGRADE == static_cast<int>(Action::upgrade));
static_assert(TROWEL_OWNER == static_cast<int>(Role::owner));

trowel_edit edit_to_c(const HookEdit& values, const Lattice& lattice) {
    trowel_edit edit{};
    edit.player = to_c(values.player);
    edit.role = static_cast<int>(values.role);
    edit.action = static_cast<int>(values.action);
    edit.is_arriving = to_flag(values.is_arriving);
    edit.is_reversal = to_flag(values.is_reversal);
    edit.object = to_c(values.id, values.object, lattice);
    edit.bounds = to_c(values.bounds);
    edit.reaches_outside = to_flag(values.reaches_outside);
    edit.index = values.index;
    edit.count = values.count;
    return edit;
}

trowel_status write_in(trowel_transaction* handle, Command command) {
    if (handle == nullptr) {
        return answer(TROWEL_NOT_ALLOWED, "A check cannot edit");
    }
    return answer(Interpreter(handle->context, handle->transaction).submit(Actor::game(), std::move(command)).refusal);
}

std::shared_ptr<const Hooks> script_hooks([[maybe_unused]] const Callback<trowel_text_callback>& log) {
#ifdef TROWEL_HAS_LUA
    return make_lua_hooks({.on_log = [&log](const std::string& line) {
        log.function != nullptr ? log.function(log.user, line.c_str())
                                : void(std::fprintf(stderr, "%s\n", line.c_str()));
    }});
#else
    return nullptr;
#endif
}

}  // namespace

CallbackHooks::CallbackHooks(trowel_world& world, const Callback<trowel_text_callback>& log)
    : ForeignHooks(script_hooks(log)), world_(world) {}

void CallbackHooks::set(std::int32_t which, trowel_hook hook, void* user) {
    callbacks_[given_choice<std::size_t>(which, count, "hook")] = {hook, user};
}

CallbackHooks::Verdict CallbackHooks::ask(Which which, const Context& context, Transaction* transaction) const {
    const Callback<trowel_hook>& callback = callbacks_[static_cast<std::size_t>(which)];
    if (callback.function == nullptr) {
        return {};
    }
    const HookEdit values(context);
    std::vector<trowel_id> areas(values.areas.size());
    std::ranges::transform(values.areas, areas.begin(), [](ObjectId id) { return to_c(id); });
    trowel_transaction handle{context, transaction};
    trowel_edit edit = edit_to_c(values, context.world.lattice());
    edit.world = &world_;
    edit.transaction = transaction != nullptr ? &handle : nullptr;
    edit.areas = areas.data();
    edit.area_count = areas.size();

    Interpreter interpreter(context, transaction);
    return call_within({world_.interpreter, world_.loans, &values, &interpreter, context.consequences},
                       [&] { return callback.function(callback.user, &edit); });
}

Procedure CallbackHooks::procedure_of(Callback<trowel_procedure> callback) const {
    require(callback.function != nullptr, "The procedure is NULL");
    return {[this, callback](Consequences& consequences) {
        Interpreter interpreter(consequences);
        return call_within({world_.interpreter, world_.loans, nullptr, &interpreter, &consequences},
                           [&] { return callback.function(callback.user); })
            .refusal;
    }};
}

std::optional<Refusal> CallbackHooks::on_act(PlayerId player, const Act& act, Consequences& consequences) const {
    const auto verb = verbs.find(act.verb);
    if (verb == verbs.end()) {
        return ForeignHooks::on_act(player, act, consequences);
    }
    const trowel_verb_call call{to_c(player), act.verb.c_str(), to_c(act.id), act.args.c_str()};
    Interpreter interpreter(consequences);
    return call_within({world_.interpreter, world_.loans, nullptr, &interpreter, &consequences},
                       [&] { return verb->second.function(verb->second.user, &call); })
        .refusal;
}

std::vector<Timer> CallbackHooks::timers(const Game& game) const {
    std::vector<Timer> all = own_timers;
    std::ranges::move(ForeignHooks::timers(game), std::back_inserter(all));
    return all;
}

CallbackHooks::Verdict CallbackHooks::call_within(trowel_world inner,
                                                  const std::function<trowel_status()>& call) const {
    // Or a callback that returns a bare refusal would get the detail of some earlier call.
    static_cast<void>(answer(TROWEL_OK));
    const trowel_world outer = std::exchange(world_, inner);
    const auto restore = [&](trowel_world* world) { *world = outer; };
    const std::unique_ptr<trowel_world, decltype(restore)> running(&world_, restore);
    const trowel_status status = call();
    if (status == TROWEL_OK || status == TROWEL_ALLOW) {
        return {.allows = status == TROWEL_ALLOW};
    }
    const std::optional<Reason> reason = reason_of(status);
    return {reason ? Refusal(*reason, trowel_last_detail())
                   : Refusal(Reason::invalid, std::string("A rule failed: ") + trowel_status_name(status))};
}

}  // namespace trowel::c

using namespace trowel;
using namespace trowel::c;

trowel_status trowel_transaction_set_trait(trowel_transaction* transaction, trowel_holder holder, const char* name,
                                           const trowel_trait* trait) {
    return guarded([&] { return write_in(transaction, SetTrait{from_c(holder, name), from_c(trait)}); });
}

trowel_status trowel_transaction_add_trait(trowel_transaction* transaction, trowel_holder holder, const char* name,
                                           int64_t amount) {
    return guarded([&] { return write_in(transaction, AddToTrait{from_c(holder, name), amount}); });
}
