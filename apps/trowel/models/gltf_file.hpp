#pragma once

#include <cgltf.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace trowel::app {

/// A model that cannot be read. The message completes a sentence about the file, as in "is cut off".
class ModelError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A parsed and validated glTF file, with its buffers loaded and any meshopt compression undone.
class GltfFile {
public:
    /// Throws `ModelError`.
    explicit GltfFile(const std::filesystem::path& path);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;
    ~GltfFile() = default;

    [[nodiscard]] const cgltf_data& data() const { return *data_; }

private:
    void load_buffers(const std::filesystem::path& path);

    std::string bytes_;  ///< `data_` points into these.
    std::unique_ptr<cgltf_data, decltype(&cgltf_free)> data_{nullptr, &cgltf_free};
};

/// The path that a buffer's or an image's address gives, from the model's folder. Nothing if the data is embedded.
[[nodiscard]] std::optional<std::string> path_in(const char* uri);

/// Throws `ModelError` if the view has no data.
[[nodiscard]] std::string_view bytes_of(const cgltf_buffer_view& view);

}  // namespace trowel::app
