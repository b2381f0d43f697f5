#include "world_owner.hpp"

#include <memory>

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_transaction {
    const trowel::Context& context;
    trowel::Transaction* transaction;
};

namespace trowel::c {
namespace {

static_assert(TROWEL_DEMOLISH == static_cast<int>(Action::demolish) && TROWEL_USE == static_cast<int>(Action::use));
static_assert(TROWEL_OWNER == static_cast<int>(Role::owner));

trowel_edit edit_to_c(const HookEdit& values, const Lattice& lattice) {
    trowel_edit edit{};
    edit.player = to_c(values.player);
    edit.role = static_cast<int>(values.role);
    edit.action = static_cast<int>(values.action);
    edit.is_arriving = to_flag(values.is_arriving);
    edit.is_reversal = to_flag(values.is_reversal);
    edit.object = to_c(values.id, values.object, lattice);
    edit.bounds = {to_c(values.bounds.low), to_c(values.bounds.high)};
    edit.reaches_outside = to_flag(values.reaches_outside);
    edit.index = values.index;
    edit.count = values.count;
    return edit;
}

trowel_status write_in(trowel_transaction* handle, Command command) {
    if (handle == nullptr) {
        return answer(TROWEL_NOT_ALLOWED, "Only the two paying hooks write, and only traits");
    }
    return answer(Interpreter(handle->context, handle->transaction).submit(Actor::game(), std::move(command)).refusal);
}

}  // namespace

void CallbackHooks::set(std::int32_t which, trowel_hook hook, void* user) {
    callbacks_[given_choice<std::size_t>(which, count, "hook")] = {hook, user};
}

CallbackHooks::Verdict CallbackHooks::ask(Which which, const Context& context, Transaction* transaction) const {
    const auto& [hook, user] = callbacks_[static_cast<std::size_t>(which)];
    if (hook == nullptr) {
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

    // Or a hook that returns a bare refusal would get the detail of some earlier call.
    static_cast<void>(answer(TROWEL_OK));
    world_.running_edit = &values;
    const std::unique_ptr<trowel_world, void (*)(trowel_world*)> running(
        &world_, [](trowel_world* world) { world->running_edit = nullptr; });
    const trowel_status status = hook(user, &edit);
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
