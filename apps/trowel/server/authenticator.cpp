#include "server/authenticator.hpp"

#include "access/player_names.hpp"
#include "log.hpp"
#include "server/clock.hpp"
#include "server/threads.hpp"

#include <trowel/world/names.hpp>

namespace trowel::app {
namespace {

/// Every page is sent every name. Visitors can take only half, so that they cannot keep members out.
constexpr std::ptrdiff_t most_players = 10'000;

HttpError no_link() {
    return {403, "no-link", "This world is private. Ask its owner for a link, or if that is you, run trowel link."};
}

HttpError dead_link() {
    return {403, "bad-link", "This link does not work. It may have been renewed, or cut short. Ask for a new one."};
}

void check_not_removed(const Player* player) {
    if (player != nullptr && player->is_removed) {
        throw HttpError{403, "removed", "The owner has removed you from this world."};
    }
}

}  // namespace

Authenticator::Authenticator(Room& room, KeyStore& keys, asio::any_io_executor disk, const Addresses& addresses,
                             bool is_public, HostKeyCheck is_host_key)
    : room_(room),
      keys_(keys),
      disk_(std::move(disk)),
      addresses_(addresses),
      is_public_(is_public),
      is_host_key_(std::move(is_host_key)),
      identity_(keys.identity()) {}

/// A backend or a script may have added them.
void Authenticator::note_new_players() {
    const auto& players = room_.world().players();
    for (auto entry = players.upper_bound(last_noted_player_); entry != players.end(); ++entry) {
        likenesses_.insert(likeness_of(entry->second.name));
    }
    // Those that are being saved may yet be taken back, and their ids given to others.
    if (room_.is_idle() && !players.empty()) {
        last_noted_player_ = players.rbegin()->first;
    }
}

asio::awaitable<bool> Authenticator::is_backend_key(std::string secret) {
    if (co_await find(secret, KeyKind::backend, KeyKind::backend)) {
        co_return true;
    }
    if (!is_host_key_ || secret.empty()) {
        co_return false;
    }
    co_return co_await on_thread(disk_, [&] { return is_host_key_(secret); });
}

asio::awaitable<std::optional<AccessKey>> Authenticator::find(std::string secret, KeyKind kind, KeyKind other_kind) {
    std::optional<AccessKey> key;
    if (!secret.empty()) {
        key = co_await on_thread(disk_, [&] { return keys_.find(secret); });
    }
    co_return key && (key->kind == kind || key->kind == other_kind) ? key : std::nullopt;
}

asio::awaitable<std::optional<AccessKey>> Authenticator::find_browser(std::string cookie) {
    return find(std::move(cookie), KeyKind::browser, KeyKind::public_browser);
}

const Player* Authenticator::player_of(const std::optional<AccessKey>& key) const {
    const PlayerId id = key ? room_.world().player_named(key->player) : PlayerId::none;
    return id != PlayerId::none ? &room_.world().players().at(id) : nullptr;
}

/// Who came without a link stays only while the room is public, unless an owner has made more of them.
bool Authenticator::is_let_in(const std::optional<AccessKey>& browser) const {
    const Player* player = player_of(browser);
    return browser && player != nullptr &&
           (browser->kind == KeyKind::browser || is_public_ || player->role != Role::visitor);
}

Admission Authenticator::as_before(const std::optional<AccessKey>& browser, const std::string& cookie) const {
    const Player* player = player_of(browser);
    check_not_removed(player);
    if (!is_let_in(browser)) {
        throw no_link();
    }
    return {player->role, player->name, cookie};
}

asio::awaitable<PlayerId> Authenticator::recognise(std::string cookie) {
    const std::optional<AccessKey> browser = co_await find_browser(cookie);
    co_return room_.world().player_named(as_before(browser, cookie).name);
}

asio::awaitable<Admission> Authenticator::admit(JoinRequest join_request) {
    const std::optional<AccessKey> browser = co_await find_browser(join_request.cookie);
    const std::optional<AccessKey> link =
        co_await find(join_request.link, KeyKind::personal_link, KeyKind::invite_link);
    if (link && !link->player.empty()) {
        co_return co_await sign_in(*link, browser, join_request);
    }
    if (link && link->kind == KeyKind::personal_link) {
        co_return co_await make_owner(browser, join_request);
    }
    check_not_removed(player_of(browser));
    // An invitation raises only who has had none, or it would undo an owner's demoting them.
    if (link && browser && player_of(browser) != nullptr && browser->kind == KeyKind::public_browser) {
        co_return co_await raise(*browser, join_request.cookie, Role::member);
    }
    if (is_let_in(browser)) {
        co_return as_before(browser, join_request.cookie);
    }
    if (!link && (!join_request.link.empty() || !is_public_)) {
        throw join_request.link.empty() ? no_link() : dead_link();
    }
    co_return co_await enrol(join_request.name, link ? Role::member : Role::visitor);
}

asio::awaitable<Admission> Authenticator::sign_in(AccessKey link, std::optional<AccessKey> browser,
                                                  JoinRequest join_request) {
    const AccessKey wanted{KeyKind::browser, link.player};
    check_not_removed(player_of(wanted));
    if (browser && browser->player != link.player && is_let_in(browser) && !join_request.switches) {
        throw HttpError{409, "other-player",
                        "This browser is " + browser->player + " here. The link would sign it in as " + link.player +
                            " instead."};
    }
    if (!browser || browser->kind != wanted.kind || browser->player != wanted.player) {
        join_request.cookie = co_await on_thread(disk_, [&] {
            keys_.claim(join_request.link, link.player);
            return keys_.add(wanted);
        });
    }
    co_return as_before(wanted, join_request.cookie);
}

asio::awaitable<Admission> Authenticator::make_owner(std::optional<AccessKey> browser, JoinRequest join_request) {
    Admission owner;
    if (browser && player_of(browser) != nullptr) {
        owner = co_await raise(*browser, join_request.cookie, Role::owner);
    } else {
        owner = co_await enrol(join_request.name, Role::owner);
    }
    if (!owner.name.empty()) {
        co_await on_thread(disk_, [&] { keys_.claim(join_request.link, owner.name); });
    }
    co_return owner;
}

asio::awaitable<Admission> Authenticator::raise(AccessKey browser, std::string cookie, Role role) {
    if (player_of(browser)->role < role) {
        co_await join(browser.player, role);
    }
    browser.kind = KeyKind::browser;
    co_await on_thread(disk_, [&] { keys_.change(cookie, browser); });
    co_return as_before(browser, cookie);
}

asio::awaitable<Admission> Authenticator::enrol(std::optional<std::string> typed_name, Role role) {
    if (!typed_name) {
        co_return Admission{role};
    }
    const AccessKey key{role == Role::visitor ? KeyKind::public_browser : KeyKind::browser, tidied_name(*typed_name)};
    check_newcomer(key.player, role);
    likenesses_.insert(likeness_of(key.player));
    try {
        // The key first. Should the player then not be saved, nobody has been given it, and the name is still free.
        std::string cookie = co_await on_thread(disk_, [&] { return keys_.add(key); });
        co_await join(key.player, role);
        co_return Admission{role, key.player, std::move(cookie)};
    } catch (const std::runtime_error&) {
        likenesses_.erase(likeness_of(key.player));
        throw;
    }
}

void Authenticator::check_newcomer(const std::string& name, Role role) {
    if (const std::optional<std::string> flaw = find_name_flaw(name)) {
        throw HttpError{400, "bad-name", *flaw};
    }
    note_new_players();
    if (likenesses_.contains(likeness_of(name))) {
        throw HttpError{409, "name-taken",
                        "Somebody here has that name. Pick another, or if it is you, ask the owner for your own link."};
    }
    if (role == Role::owner) {
        return;
    }
    if (!(role == Role::visitor ? new_visitors_ : new_members_).try_spend(1, seconds_now())) {
        throw HttpError{429, "busy", "Many people are joining. Try again in a moment."};
    }
    const auto is_in = [](const auto& entry) { return !entry.second.is_removed; };
    if (std::ranges::count_if(room_.world().players(), is_in) >=
        (role == Role::visitor ? most_players / 2 : most_players)) {
        throw HttpError{403, "full", "This world has all the players that it can hold."};
    }
}

asio::awaitable<void> Authenticator::join(std::string name, Role role) {
    const Answer answer = co_await reply_to<Answer>(
        [&](Room::Reply reply) { room_.submit(Actor::game(), Join{{name, role}}, std::move(reply)); });
    if (answer.refusal) {
        throw std::runtime_error(answer.refusal->detail);
    }
    print_notice(in_quotes(name) + " has joined as " + std::string(name_of(role)));
}

asio::awaitable<Invitation> Authenticator::invitation(std::string cookie, bool renews) {
    const PlayerId player = co_await recognise(cookie);
    if (room_.world().players().at(player).role != Role::owner) {
        throw HttpError{403, "not-owner", "Only the world's owner invites."};
    }
    co_return co_await on_thread(disk_, [&] {
        const std::string link = renews ? link_to(addresses_.for_others(), keys_.renew({KeyKind::invite_link})) : "";
        return Invitation{keys_.invite_mark(), link};
    });
}

}  // namespace trowel::app
