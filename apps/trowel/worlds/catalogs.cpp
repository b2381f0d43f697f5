#include "worlds/catalogs.hpp"

#include "access/secrets.hpp"

#include <trowel/postgres/detail/postgres_catalog.hpp>

#include <boost/algorithm/string/erase.hpp>

namespace trowel::app {

bool is_database_url(std::string_view place) {
    return place.starts_with("postgresql://") || place.starts_with("postgres://");
}

std::unique_ptr<WorldCatalog> open_catalog(const std::string& place) {
    if (is_database_url(place)) {
#ifdef TROWEL_HAS_POSTGRES
        return open_postgres_catalog(place, sodium_secrets());
#else
        throw std::runtime_error("this program was built without PostgreSQL; CMake's TROWEL_POSTGRES adds it");
#endif
    }
    // A URL with a slip in it must not become the name of a folder, or a line of the log.
    const auto has = [&](const char* text) { return place.find(text) != std::string::npos; };
    if (place.empty() || has("://") || has("password=") || has("host=") || has("dbname=") || (has(":") && has("@"))) {
        throw std::runtime_error("--worlds takes a folder, or a URL that starts with postgresql://");
    }
    return open_world_folder(place, sodium_secrets());
}

bool NewWorld::copy_from(const std::string& original) {
    is_copy_ = true;
    return catalog_.copy(original, file_);
}

bool NewWorld::add(const Naming& naming, const Writes& starter) {
    try {
        prepare(naming.owner_link, starter);
    } catch (const WorldFileError& failure) {
        throw WorldFileError(
            boost::erase_first_copy(std::string(failure.what()), "cannot open the world " + path().string() + ": "));
    }
    return catalog_.add(naming.name, file_, naming.creator);
}

/// Opening a world checks it and migrates it, and closing it leaves one file.
void NewWorld::prepare(const std::string& owner_link, const Writes& starter) const {
    {
        const WorldFile world(path(), starter);
        KeyStore keys(path(), sodium_secrets());
        if (is_copy_) {
            keys.renew_identity();
        }
        if (!owner_link.empty()) {
            keys.add({KeyKind::personal_link, keys.first_owner()}, owner_link);
        }
    }
    if (std::filesystem::exists(path().string() + "-wal")) {
        throw std::runtime_error("a new world could not be written whole; the disk may be full");
    }
}

}  // namespace trowel::app
