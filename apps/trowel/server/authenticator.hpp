#pragma once

#include "access/secrets.hpp"
#include "base/token_bucket.hpp"
#include "server/addresses.hpp"
#include "server/http.hpp"

#include <trowel/net/room.hpp>

#include <boost/asio/any_io_executor.hpp>

#include <set>

namespace trowel::app {

/// Whatever a browser has to show. What it lacks is empty.
struct JoinRequest {
    std::string cookie;
    std::string link;  ///< The link's secret.
    std::optional<std::string> name;
    bool switches = false;  ///< Whether it may stop being one player, to be the link's.
};

struct Admission {
    Role role = Role::visitor;
    /// Both are empty if they may come in once they have picked a name.
    std::string name{};
    std::string cookie{};
};

struct Invitation {
    std::string mark;
    std::string link{};  ///< Only when it has just been made.
};

/// Whether a secret is a key for all of a process's worlds. It may wait for a disk.
using HostKeyCheck = std::function<bool(const std::string& secret)>;

/// Decides who is who. Each call throws `HttpError` to refuse, and `std::runtime_error` if the disk fails.
class Authenticator {
public:
    /// The key store is then used on the disk's thread alone.
    Authenticator(Room& room, KeyStore& keys, asio::any_io_executor disk, const Addresses& addresses, bool is_public,
                  HostKeyCheck is_host_key);

    [[nodiscard]] const std::string& world_identity() const { return identity_; }
    /// Ports share cookies, so each world has its own.
    [[nodiscard]] std::string cookie_name() const { return "trowel-" + identity_; }
    [[nodiscard]] bool is_public() const { return is_public_; }

    [[nodiscard]] asio::awaitable<Admission> admit(JoinRequest join_request);
    /// Whose browser holds the cookie.
    [[nodiscard]] asio::awaitable<PlayerId> recognise(std::string cookie);
    [[nodiscard]] asio::awaitable<bool> is_backend_key(std::string secret);

    /// For an owner.
    [[nodiscard]] asio::awaitable<Invitation> invitation(std::string cookie, bool renews);

private:
    [[nodiscard]] asio::awaitable<std::optional<AccessKey>> find(std::string secret, KeyKind kind, KeyKind other_kind);
    [[nodiscard]] asio::awaitable<std::optional<AccessKey>> find_browser(std::string cookie);

    /// Null if there is no key, or its player never joined.
    [[nodiscard]] const Player* player_of(const std::optional<AccessKey>& key) const;
    [[nodiscard]] bool is_let_in(const std::optional<AccessKey>& browser) const;
    [[nodiscard]] Admission as_before(const std::optional<AccessKey>& browser, const std::string& cookie) const;

    [[nodiscard]] asio::awaitable<Admission> sign_in(AccessKey link, std::optional<AccessKey> browser,
                                                     JoinRequest join_request);
    [[nodiscard]] asio::awaitable<Admission> make_owner(std::optional<AccessKey> browser, JoinRequest join_request);
    [[nodiscard]] asio::awaitable<Admission> raise(AccessKey browser, std::string cookie, Role role);
    [[nodiscard]] asio::awaitable<Admission> enrol(std::optional<std::string> typed_name, Role role);
    void note_new_players();
    void check_newcomer(const std::string& name, Role role);
    [[nodiscard]] asio::awaitable<void> join(std::string name, Role role);

    Room& room_;
    KeyStore& keys_;
    asio::any_io_executor disk_;
    const Addresses& addresses_;
    bool is_public_;
    HostKeyCheck is_host_key_;  ///< Empty if there is only this world.
    std::string identity_;
    std::set<std::string> likenesses_;  ///< Of the players' names, and of those that are being taken.
    PlayerId last_noted_player_ = PlayerId::none;
    // Each is saved for good.
    TokenBucket new_visitors_{10};
    TokenBucket new_members_{50};
};

}  // namespace trowel::app
