#include "status.hpp"

#include "common/given.hpp"
#include "thread_state.hpp"

#include <trowel/store/world_file.hpp>

#include <array>

namespace trowel::c {
namespace {

static_assert(TROWEL_UNSUPPORTED - TROWEL_INVALID + 1 == reason_count);

}  // namespace

trowel_status answer(trowel_status status, std::string_view detail) noexcept {
    try {
        thread_state().detail = detail;
    } catch (const std::bad_alloc&) {
        thread_state().detail.clear();
    }
    return status;
}

trowel_status answer(const std::optional<Refusal>& refusal) noexcept {
    return refusal ? answer(status_of(refusal), refusal->detail) : answer(TROWEL_OK);
}

trowel_status status_of(const std::optional<Refusal>& refusal) noexcept {
    return refusal ? TROWEL_INVALID + static_cast<trowel_status>(refusal->reason) : TROWEL_OK;
}

std::optional<Reason> reason_of(trowel_status status) {
    const bool is_refusal = status >= TROWEL_INVALID && status < TROWEL_INVALID + reason_count;
    return is_refusal ? std::optional(static_cast<Reason>(status - TROWEL_INVALID)) : std::nullopt;
}

trowel_status answer_exception() noexcept {
    try {
        throw;
    } catch (const std::invalid_argument& error) {
        return answer(TROWEL_INVALID, error.what());
    } catch (const bindings::Mistakes& error) {
        return answer(TROWEL_BAD_FILE, error.what());
    } catch (const WorldFileError& error) {
        return answer(TROWEL_BAD_FILE, error.what());
    } catch (const std::exception& error) {
        return answer(TROWEL_FAILED, error.what());
    } catch (...) {
        return answer(TROWEL_FAILED, "A callback threw");
    }
}

}  // namespace trowel::c

const char* trowel_status_name(trowel_status status) {
    constexpr std::array others{"nothing", "busy", "bad-file", "failed", "allow"};
    if (const auto reason = trowel::c::reason_of(status)) {
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): each name is a whole literal.
        return name_of(*reason).data();
    }
    if (status >= TROWEL_NOTHING && status <= TROWEL_ALLOW) {
        return others[static_cast<std::size_t>(status - TROWEL_NOTHING)];
    }
    return status == TROWEL_OK ? "ok" : "unknown";
}

const char* trowel_last_detail() {
    return trowel::c::thread_state().detail.c_str();
}

trowel_status trowel_refuse(trowel_status refusal, const char* detail) {
    return trowel::c::answer(refusal, detail != nullptr ? detail : "");
}

const char* trowel_version() {
    return TROWEL_VERSION;
}
