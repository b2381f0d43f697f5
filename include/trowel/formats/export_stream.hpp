#pragma once

#include <trowel/world/object.hpp>

#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace trowel {

/// Objects that are fetched one at a time, so that exporting a world need not copy them all.
struct ObjectList {
    std::size_t size = 0;
    std::function<Object(std::size_t index)> at;
};

/// Lists a build's objects. The build must outlive the list.
[[nodiscard]] inline ObjectList objects_of(const Build& build) {
    return {build.size(), [&build](std::size_t index) { return build[index]; }};
}

/// A file that is made as it is read, because a whole one can be many times the size of the world that it describes.
class ExportStream {
public:
    virtual ~ExportStream() = default;

    /// The next bytes: at least `wanted` of them, until the file runs out. An empty result means the end of the file.
    [[nodiscard]] std::string read(std::size_t wanted = std::size_t{256} << 10U) {
        std::string bytes;
        while (has_more_ && bytes.size() < wanted) {
            has_more_ = write_next(bytes);
        }
        return bytes;
    }

    [[nodiscard]] std::string read_all() { return read(std::numeric_limits<std::size_t>::max()); }

    [[nodiscard]] bool has_more() const { return has_more_; }

    /// What was approximated or left out. It is complete once all has been read.
    std::vector<std::string> warnings;

private:
    /// Appends a little more of the file, and answers whether any is left.
    virtual bool write_next(std::string& bytes) = 0;

    bool has_more_ = true;
};

}  // namespace trowel
