#pragma once

#include <trowel/store/detail/key_store.hpp>
#include <trowel/store/detail/scratch_space.hpp>
#include <trowel/store/world_file.hpp>

#include <chrono>
#include <set>

namespace trowel {

inline constexpr std::size_t longest_world_name = 64;

/// Lower-case ASCII letters, digits, `-` and `_`, starting with a letter or a digit. No such name is a path, and no two
/// are the same to any file system.
[[nodiscard]] bool is_world_name(std::string_view name);

/// A world that this process alone may write. One thread at a time may use it, except where a function says otherwise.
class HeldWorld {
public:
    virtual ~HeldWorld() = default;

    /// Where this machine can read the world.
    [[nodiscard]] virtual const std::filesystem::path& path() const = 0;
    [[nodiscard]] virtual WorldFile& file() = 0;
    [[nodiscard]] virtual KeyStore& keys() = 0;

    /// Whether another process may have taken it. Any thread may ask.
    [[nodiscard]] virtual bool is_lost() const { return false; }
    /// Slow work that is due, for another thread to do while commits go on; empty if there is none. The work may throw.
    [[nodiscard]] virtual std::function<void()> take_upkeep() { return {}; }
    /// Lets another process take the world at once.
    virtual void release() {}
};

enum class ProcessId : std::int64_t { none = 0 };

/// Another process of a fleet.
struct Peer {
    ProcessId id = ProcessId::none;
    std::string address{};
};

/// This process's place among those that share a catalog. It holds worlds only while it has a lease.
class Fleet {
public:
    static constexpr std::chrono::seconds lease_time{8};

    virtual ~Fleet() = default;

    /// What the processes know each other by.
    [[nodiscard]] virtual const std::string& secret() const = 0;
    /// `none` while it has no lease. Each lease has a new id.
    [[nodiscard]] virtual ProcessId id() const = 0;

    // One thread at a time may call these two.
    /// Extends the lease, or takes a new one if it has ended, and answers the processes that have one.
    virtual std::set<ProcessId> renew() = 0;
    virtual void leave() = 0;
};

/// Worlds by name, and the keys that hold for all of them. Any thread may call it, and each call may wait for a disk or
/// a network. A name must pass `is_world_name`. A failure throws `std::runtime_error` with the cause.
class WorldCatalog {
public:
    /// Called with the cause when a held world is lost, before the commit that finds this out fails. That commit may
    /// have been saved nonetheless, so nobody must be told of its failure.
    using OnLost = std::function<void(const std::string& cause)>;

    struct Whereabouts {
        bool exists = false;
        std::optional<Peer> holder{};
    };

    virtual ~WorldCatalog() = default;

    /// To be called once, before any world is held. In a fleet it takes a lease, and others reach this process at
    /// `address`. Throws if another process serves the same folder, or a game of another name from the same database.
    virtual void start_serving(const std::string& address, const std::string& game) = 0;

    /// In ascending order.
    [[nodiscard]] virtual std::vector<std::string> names_after(const std::string& name, std::size_t most) = 0;
    [[nodiscard]] virtual Whereabouts locate(const std::string& name) = 0;
    /// Null if the world has gone, or a peer has it. This process must not have it already.
    [[nodiscard]] virtual std::unique_ptr<HeldWorld> hold(const std::string& name, OnLost on_lost) = 0;

    /// Takes a closed world of the present format out of `scratch`; false if the name is taken. `creator` tells the
    /// worlds of one player from the rest, and is empty for the host's own.
    [[nodiscard]] virtual bool add(const std::string& name, const ScratchFile& world, const std::string& creator) = 0;
    /// Writes the world as of its last commit, whoever holds it; false if there is none.
    [[nodiscard]] virtual bool copy(const std::string& name, const ScratchFile& destination) = 0;
    /// Deletes the world unless a peer holds it, and answers where it was. This process must not have it open.
    [[nodiscard]] virtual Whereabouts remove(const std::string& name) = 0;
    [[nodiscard]] virtual ScratchSpace& scratch() = 0;

    [[nodiscard]] virtual std::vector<std::string> created_by(const std::string& creator) = 0;
    /// Of the worlds that have a creator.
    [[nodiscard]] virtual std::size_t count_created() = 0;

    virtual void add_key(const std::string& hash) = 0;
    [[nodiscard]] virtual bool has_key(const std::string& hash) = 0;
    /// Removes one key, or without a hash all of them, and answers how many there were.
    virtual std::size_t remove_keys(const std::optional<std::string>& hash) = 0;

    /// Null if the catalog is for one process.
    [[nodiscard]] virtual Fleet* fleet() { return nullptr; }
};

/// Has SQLite set no memory aside for each connection, which would be half of what a small world takes. It has no
/// effect once this process has opened a database.
void prepare_for_many_worlds();

/// A folder with a file for each world. It is made if it is missing.
[[nodiscard]] std::unique_ptr<WorldCatalog> open_world_folder(const std::filesystem::path& folder, SecretScheme scheme);

}  // namespace trowel
