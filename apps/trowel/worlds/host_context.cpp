#include "worlds/host_context.hpp"

#include "access/secrets.hpp"
#include "log.hpp"
#include "server/clock.hpp"
#include "worlds/catalogs.hpp"

#include <mutex>

namespace trowel::app {

bool HostContext::is_host_key(const std::string& secret) const {
    try {
        return catalog.has_key(sodium_secrets().hash_of(secret));
    } catch (const std::runtime_error& failure) {
        throw report_unavailable(failure);
    }
}

HttpError report_unavailable(const std::exception& failure) {
    constexpr double seconds_between_repeats = 10;
    static std::mutex turn;
    static std::string last_said;
    static double said_at = 0;
    if (const std::scoped_lock lock(turn);
        last_said != failure.what() || seconds_now() > said_at + seconds_between_repeats) {
        last_said = failure.what();
        said_at = seconds_now();
        print_warning(last_said);
    }
    return {503, "unavailable", "The server cannot get at its worlds just now. Its log says why."};
}

HttpError no_such_world() {
    return {404, "no-world", "There is no world by this name. It may have been deleted."};
}

void check_world_name(const std::string& name) {
    if (!is_world_name(name)) {
        throw HttpError{400, "bad-name", std::string("A world's name must be ") + world_name_rule + "."};
    }
}

}  // namespace trowel::app
