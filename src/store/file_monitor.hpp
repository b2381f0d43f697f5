#pragma once

#include "store/location.hpp"
#include "store/stamp.hpp"

namespace trowel {

/// Notices that a held world's file has been renamed, replaced, deleted or written over, and keeps what it can.
class FileMonitor {
public:
    FileMonitor(const sqlite::Database& database, const EditStamper& stamper);

    /// Why nothing may be saved, if that is so. By then all that was saved is in the file itself, or in a copy beside
    /// where it was, or else the answer says that it is not. No transaction may be open.
    [[nodiscard]] std::optional<std::string> check();

private:
    [[nodiscard]] bool is_overwritten();
    [[nodiscard]] bool has_lost_log() const;
    /// Answers what has happened, and where the world now is. Throws if it should be tried again.
    [[nodiscard]] std::string rescue();

    const sqlite::Database& database_;
    const EditStamper& stamper_;
    Location location_;
    FileAccess access_;
    std::int64_t stamp_page_;
    std::optional<Stamp> last_seen_;  ///< In the file itself, which lags behind its log.
    std::optional<std::string> rescued_;
};

}  // namespace trowel
