#pragma once

#include <trowel/store/detail/world_catalog.hpp>

// Finding the catalog that `--worlds` names, and putting worlds into it. Each function waits for a disk or a network.
namespace trowel::app {

inline constexpr const char* world_name_rule =
    "1 to 64 lower-case letters, digits, hyphens and underscores, and start with a letter or a digit";

[[nodiscard]] bool is_database_url(std::string_view place);
/// A folder, or a PostgreSQL database by its URL. No error repeats a password.
[[nodiscard]] std::unique_ptr<WorldCatalog> open_catalog(const std::string& place);

/// A world that is yet to be given its name.
class NewWorld {
public:
    explicit NewWorld(WorldCatalog& catalog) : catalog_(catalog), file_(catalog.scratch()) {}

    /// Where to write a world that is to be added as it is.
    [[nodiscard]] const std::filesystem::path& path() const { return file_.path(); }
    /// False if there is no such world. The copy has none of the original's keys.
    [[nodiscard]] bool copy_from(const std::string& original);

    struct Naming {
        std::string name;
        std::string owner_link{};  ///< The secret of a link that is to sign its owner in, if one is wanted.
        std::string creator{};
    };

    /// It is made from `starter` if nothing has been written. False if the name is taken. Throws `WorldFileError`, with
    /// only the cause, if what was written is no world.
    [[nodiscard]] bool add(const Naming& naming, const Writes& starter = {});

private:
    void prepare(const std::string& owner_link, const Writes& starter) const;

    WorldCatalog& catalog_;
    ScratchFile file_;
    bool is_copy_ = false;
};

}  // namespace trowel::app
