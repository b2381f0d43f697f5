#include "keeper.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's.
struct trowel_transaction {
    trowel::Transaction* transaction;
};

namespace trowel::c {
namespace {

static_assert(TROWEL_DEMOLISH == static_cast<int>(Action::demolish) && TROWEL_USE == static_cast<int>(Action::use));
static_assert(TROWEL_OWNER == static_cast<int>(Role::owner));

trowel_edit edit_of(const Context& context) {
    const Bounds bounds = bindings::bounds_at_this_end(context);
    trowel_edit edit{};
    edit.player = to_c(context.player);
    edit.role = static_cast<int>(context.role());
    edit.action = static_cast<int>(context.edit.action);
    edit.is_arriving = to_flag(&context.object == context.edit.arriving());
    edit.is_reversal = to_flag(context.is_reversal);
    edit.object = to_c(context.edit.id, context.object, context.world.lattice());
    edit.bounds = {to_c(bounds.low), to_c(bounds.high)};
    edit.reaches_outside = to_flag(context.site.reaches_outside);
    edit.index = static_cast<std::size_t>(&context.edit - context.command.data());
    edit.count = context.command.size();
    return edit;
}

trowel_status write_in(trowel_transaction* transaction, const Command& command) {
    return answer(bindings::write_for_hook(transaction != nullptr ? transaction->transaction : nullptr, command));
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
    std::vector<trowel_id> areas;
    areas.reserve(context.site.areas.size());
    for (const AreaEntry& entry : context.site.areas) {
        areas.push_back(to_c(entry.id));
    }
    trowel_transaction handle{transaction};
    trowel_edit edit = edit_of(context);
    edit.world = &world_;
    edit.transaction = transaction != nullptr ? &handle : nullptr;
    edit.areas = areas.data();
    edit.area_count = areas.size();

    // Or a hook that returns a bare refusal would get the detail of some earlier call.
    static_cast<void>(answer(TROWEL_OK));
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
