#pragma once

#include "activity_set.hpp"
#include "server/authenticator.hpp"

#include <trowel/script/interpreter.hpp>
#include <trowel/script/script_host.hpp>

namespace trowel::app {

/// Serves `POST /run`, by which a game's own servers act as the game. A request's lines all run in one turn of the
/// room's, and are saved in one commit with the answer that its idempotency key is to get again.
///
/// A `history` or a `rollback` ends the turn, since the room answers those later. What has been answered so far is
/// saved with each turn, so a repeat after a kill goes on from there.
class Backend final : private ScriptHost {
public:
    /// The key store is used on the disk's thread alone.
    Backend(Room& room, KeyStore& keys, asio::any_io_executor disk, const Addresses& addresses,
            const ActivitySet& activities)
        : room_(room), keys_(keys), disk_(std::move(disk)), addresses_(addresses), activities_(activities) {}

    /// `secret` is the request's key, which has been checked. Throws `HttpError` to refuse.
    [[nodiscard]] asio::awaitable<HttpResponse> run(const HttpRequest& request, std::string secret);

private:
    /// A link's secret, which is yet to be saved.
    struct NewLink {
        std::string player;
        std::string secret;
    };

    struct Job {
        std::string lines;
        std::size_t first_line = 1;
        std::string secret;
        std::string reply_key{};  ///< The hash of the idempotency key; empty without one.
        std::string answers{};
        std::exception_ptr link_failure{};
        std::size_t lines_done = 0;
        bool is_done = false;
        bool awaits_answer = false;  ///< Whether the room has yet to answer the next line.
        std::function<void(const std::optional<Refusal>& failure)> on_answer{};
    };

    [[nodiscard]] asio::awaitable<std::shared_ptr<void>> reserve(std::string reply_key);
    /// Brings the job up to where an earlier request with its key got to.
    [[nodiscard]] asio::awaitable<void> recall(Job& job);
    [[nodiscard]] asio::awaitable<void> carry_out(Job& job);
    [[nodiscard]] std::optional<SavedReply> run_lines(Job& job);
    void run_line(Job& job, std::string_view line);
    void save_links(Job& job);

    Result<Imported> import_file(const std::string& path, bool keep_loose, const std::string& from) override;
    Result<std::vector<std::string>> export_file(const std::string& path,
                                                 const std::optional<std::vector<ObjectId>>& ids, bool dry) override;
    Result<std::size_t> step(std::size_t ticks) override;
    Result<std::vector<Vec3>> find_path(const Vec3& from, const Vec3& to) override;
    Result<std::string> make_link(const std::string& player) override;

    Room& room_;
    KeyStore& keys_;
    asio::any_io_executor disk_;
    const Addresses& addresses_;
    const ActivitySet& activities_;
    Interpreter interpreter_{room_, this};
    std::set<std::string> running_reply_keys_;
    std::vector<NewLink> new_links_;
};

}  // namespace trowel::app
