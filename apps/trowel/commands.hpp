#pragma once

#include "worlds/host_options.hpp"

#include <trowel/world/ids.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

// The program's commands. Each answers its exit status, or throws with a message for a person.
namespace trowel::app {

/// The fields of the operations `history` and `rollback`, besides the player.
struct HistoryArguments {
    std::optional<std::uint64_t> id;
    std::vector<double> low;
    std::vector<double> high;
    std::optional<std::string> since;
    std::optional<std::string> until;
    std::optional<std::string> op;
    std::optional<std::uint64_t> before;
    std::optional<std::uint64_t> limit;
    std::optional<std::uint64_t> entry;
    bool dry = false;
    bool prints_json = false;
};

struct Arguments {
    std::string game = "sandbox";
    std::optional<std::filesystem::path> world;
    std::filesystem::path file;
    bool keep_loose = false;
    std::string from = "Workspace";
    std::vector<ObjectId> ids;
    std::string host = "127.0.0.1";
    std::uint16_t port = 8080;
    std::optional<std::string> url;
    bool is_public = false;
    bool invite = false;
    std::optional<std::string> player;
    bool sign_out = false;
    bool watches = false;
    std::filesystem::path page{};  ///< Empty for the bundled one.
    std::string key;
    std::optional<std::string> revoked_key;
    bool names_game = false;  ///< Whether the command was given its GAME.
    bool revokes_all = false;
    std::optional<std::string> at;
    HistoryArguments history;
    std::optional<std::string> worlds;  ///< A folder, or a URL that may have a password.
    std::string world_name;
    HostOptions hosting;
};

int serve(const Arguments& arguments);
int serve_many(const Arguments& arguments);
int print_link(const Arguments& arguments);
int back_up_world(const Arguments& arguments);
int manage_keys(const Arguments& arguments);
int manage_host_keys(const Arguments& arguments);
int back_up_named_world(const Arguments& arguments);
int restore_world(const Arguments& arguments);
int run(const Arguments& arguments);
int run_remotely(const Arguments& arguments);
int import_file(const Arguments& arguments);
int export_file(const Arguments& arguments);
int list_history(const Arguments& arguments);
int roll_back(const Arguments& arguments);
int describe_file(const Arguments& arguments);
int new_game(const Arguments& arguments);
int add_kit(const Arguments& arguments);
int check_game(const Arguments& arguments);

}  // namespace trowel::app
