#include "store/location.hpp"

namespace trowel {

Location::Location(const sqlite::Database& database)
    : file_{database.path()}, log_{sqlite::log_path_of(file_.path)}, index_{sqlite::index_path_of(file_.path)} {
    if (database.has_moved()) {
        throw sqlite::Error("it was moved while it was being opened");
    }
}

std::optional<std::filesystem::path> Location::find_file() const {
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator(file_.path.parent_path(), no_folder)) {
        if (file_id_of(entry.path()) == file_.id) {
            return entry.path();
        }
    }
    return std::nullopt;
}

void Location::remove_log() const {
    for (const Entry* entry : {&log_, &index_}) {
        if (std::error_code ignored; entry->is_in_place()) {
            std::filesystem::remove(entry->path, ignored);
        }
    }
}

}  // namespace trowel
