#pragma once

#include "store/location.hpp"
#include "store/sqlite.hpp"

#include <functional>
#include <map>

namespace trowel::app {

/// The numbers are saved in world files.
enum class KeyKind : std::uint8_t {
    personal_link = 0,   ///< Signs a browser in as its player. With none, it makes the world's owner.
    invite_link = 1,     ///< Makes a member.
    browser = 2,         ///< In the cookie of one that came by a link.
    public_browser = 3,  ///< In that of one that came without.
};

/// What a secret opens.
struct Key {
    KeyKind kind = KeyKind::browser;
    std::string player{};
};

/// The hashes of a world's secrets, in its file. Any process may open this while another holds the world, and sees
/// that one's changes at once. It may be used from any one thread at a time. A failure throws `std::runtime_error`.
class Keyring {
public:
    explicit Keyring(const std::filesystem::path& world);

    [[nodiscard]] std::optional<Key> find(std::string_view secret) const;
    /// Gives the new secret, which is not kept. Of a player's keys of one kind, only the latest 32 last.
    [[nodiscard]] std::string add(const Key& key);
    /// Likewise, and it is then the only one.
    [[nodiscard]] std::string renew(const Key& key);
    void change(std::string_view secret, const Key& key);
    /// This link is now that player's. Their others end, and so do those that would make an owner.
    void claim(std::string_view secret, const std::string& player);
    void sign_out(const std::string& player);

    /// Differs for each invite link, and tells nothing of it; empty if there is none.
    [[nodiscard]] std::string invite_mark() const;
    /// Their name; empty if there is none.
    [[nodiscard]] std::string first_owner() const;
    [[nodiscard]] bool has_signed_in_owner() const;
    /// Whether each is removed, by name.
    [[nodiscard]] std::map<std::string, bool> players() const;
    /// Throws if the world is damaged.
    void check_world() const;

    /// Tells this world from others, and is no secret.
    [[nodiscard]] std::string identity() const;
    /// At which the world was last served; empty if it never was.
    [[nodiscard]] std::string address() const;
    void note_address(const std::string& address);

private:
    /// The first column of the first row; empty if there is no row.
    template <class... Values>
    [[nodiscard]] std::string ask(const char* query, const Values&... values) const;
    template <class... Values>
    void run(const char* statement, const Values&... values);
    [[nodiscard]] std::string add_keeping(const Key& key, int kept);
    /// Every write is made through this, so that it is stamped.
    void in_transaction(const std::function<void()>& write);
    void write_change(std::string_view secret, const Key& key);

    sqlite::Database database_;
    Location location_;
};

}  // namespace trowel::app
