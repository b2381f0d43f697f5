#pragma once

#include "bots/process.hpp"
#include "bots/sockets.hpp"

namespace trowel::bots {

/// The text of a game's files.
struct GameFiles {
    std::string game = "name = \"Bots\"\n";
    std::string starter{};
};

/// One figure of `/metrics`, named with its labels.
[[nodiscard]] double metric_at(std::uint16_t port, const std::string& name);

/// `trowel serve`, on a new world, in a folder that goes when this does.
class Served {
public:
    /// The folder is made in `parent`.
    explicit Served(const std::filesystem::path& parent = std::filesystem::temp_directory_path(),
                    const GameFiles& files = {});
    ~Served();
    Served(const Served&) = delete;
    Served& operator=(const Served&) = delete;

    /// Again, once its process has ended. It has another port.
    void start();
    [[nodiscard]] Process& process() { return *process_; }
    [[nodiscard]] std::uint16_t port() const { return port_; }

    /// Joins by the invite link, and gives the new member's cookie.
    [[nodiscard]] std::string join(const std::string& name) const;
    [[nodiscard]] double metric(const std::string& name) const { return metric_at(port_, name); }

    const std::filesystem::path folder;
    const std::filesystem::path world = folder / "served.world";
    const std::filesystem::path log = folder / "log";

private:
    std::unique_ptr<Process> process_;
    std::uint16_t port_ = 0;
    std::string invitation_;
};

}  // namespace trowel::bots
