#include "models/gltf_file.hpp"

#include "base/paths.hpp"
#include "files.hpp"
#include "urls.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <fstream>

namespace trowel::app {
namespace {

constexpr const char* cut_off = "is cut off; copy it or export it again";

void require_valid(bool is_valid) {
    if (!is_valid) {
        throw ModelError("is damaged: it is not valid glTF");
    }
}

/// glTF requires it, and cgltf reads each number in place.
void require_aligned(const cgltf_data& data) {
    const auto is_aligned = [](const cgltf_buffer_view* view, std::size_t offset, cgltf_component_type type) {
        const std::size_t short_size = type >= cgltf_component_type_r_16 ? 2 : 1;
        const std::size_t size = type >= cgltf_component_type_r_32u ? 4 : short_size;
        return view == nullptr || (view->offset | view->stride | offset) % size == 0;
    };
    for (const cgltf_accessor& accessor : std::span(data.accessors, data.accessors_count)) {
        const cgltf_accessor_sparse& sparse = accessor.sparse;
        require_valid(
            is_aligned(accessor.buffer_view, accessor.offset, accessor.component_type) &&
            is_aligned(sparse.values_buffer_view, sparse.values_byte_offset, accessor.component_type) &&
            is_aligned(sparse.indices_buffer_view, sparse.indices_byte_offset, sparse.indices_component_type));
    }
}

/// cgltf adds and multiplies these unchecked, and reads a negative one as a huge one.
void require_modest_sizes(const cgltf_data& data) {
    const auto require_below = [](std::initializer_list<cgltf_size> sizes, cgltf_size limit) {
        require_valid(std::max(sizes) < limit);
    };
    constexpr cgltf_size most_bytes = cgltf_size{1} << 30U;
    constexpr cgltf_size most_elements = cgltf_size{1} << 26U;
    for (const cgltf_buffer& buffer : std::span(data.buffers, data.buffers_count)) {
        require_below({buffer.size}, most_bytes);
    }
    for (const cgltf_buffer_view& view : std::span(data.buffer_views, data.buffer_views_count)) {
        const cgltf_meshopt_compression& packed = view.meshopt_compression;
        require_below({view.offset, view.size, view.stride, packed.offset, packed.size, packed.stride, packed.count},
                      most_bytes);
    }
    for (const cgltf_accessor& accessor : std::span(data.accessors, data.accessors_count)) {
        const cgltf_accessor_sparse& sparse = accessor.sparse;
        require_below({accessor.offset, sparse.indices_byte_offset, sparse.values_byte_offset}, most_bytes);
        require_below({accessor.count, sparse.count}, most_elements);
        require_valid(accessor.count > 0 && accessor.component_type != cgltf_component_type_invalid &&
                      accessor.type != cgltf_type_invalid);
    }
}

int decode_meshopt(const cgltf_meshopt_compression& packed, void* target) {
    const auto* source = static_cast<const unsigned char*>(packed.buffer->data) + packed.offset;
    if (packed.mode == cgltf_meshopt_compression_mode_attributes) {
        return meshopt_decodeVertexBuffer(target, packed.count, packed.stride, source, packed.size);
    }
    return packed.mode == cgltf_meshopt_compression_mode_triangles
               ? meshopt_decodeIndexBuffer(target, packed.count, packed.stride, source, packed.size)
               : meshopt_decodeIndexSequence(target, packed.count, packed.stride, source, packed.size);
}

void undo_meshopt(cgltf_buffer_view& view) {
    const cgltf_meshopt_compression& packed = view.meshopt_compression;
    // NOLINTNEXTLINE(*-no-malloc, *-owning-memory): cgltf frees it.
    view.data = std::calloc(view.size + 1, 1);
    require_valid(view.data != nullptr && packed.buffer->data != nullptr && packed.stride > 0 &&
                  decode_meshopt(packed, view.data) == 0);
    if (packed.filter == cgltf_meshopt_compression_filter_octahedral) {
        meshopt_decodeFilterOct(view.data, packed.count, packed.stride);
    } else if (packed.filter == cgltf_meshopt_compression_filter_quaternion) {
        meshopt_decodeFilterQuat(view.data, packed.count, packed.stride);
    } else if (packed.filter == cgltf_meshopt_compression_filter_exponential) {
        meshopt_decodeFilterExp(view.data, packed.count, packed.stride);
    }
}

const char* cause_of(cgltf_result result, std::string_view bytes) {
    if (result == cgltf_result_legacy_gltf) {
        return "is glTF 1; export it as glTF 2";
    }
    if (bytes.empty()) {
        return "is empty";
    }
    if (bytes.starts_with("version https://git-lfs")) {
        return "is only a Git LFS pointer; fetch the file itself";
    }
    if (bytes.starts_with("glTF")) {
        return result == cgltf_result_data_too_short ? cut_off : "is damaged: it is not valid glTF";
    }
    return bytes.find("\"asset\"") != std::string_view::npos ? "is cut off or damaged: it is not valid glTF"
                                                             : "is not glTF; export it as .glb or .gltf";
}

/// cgltf's own reader cannot open a path with accents on Windows. It frees what this one allocates.
cgltf_result read_buffer(const cgltf_memory_options* /*memory*/, const cgltf_file_options* /*files*/, const char* path,
                         cgltf_size* size, void** data) {  // NOLINT(readability-non-const-parameter): as cgltf has it.
    std::unique_ptr<char, decltype(&std::free)> bytes(static_cast<char*>(std::malloc(*size)), std::free);
    std::ifstream file(path_from_utf8(path), std::ios::binary);
    if (!bytes || !file.read(bytes.get(), static_cast<std::streamsize>(*size))) {
        return cgltf_result_io_error;
    }
    *data = bytes.release();
    return cgltf_result_success;
}

}  // namespace

GltfFile::GltfFile(const std::filesystem::path& path) {
    Result<std::string> content = read_file(path);
    if (!content) {
        throw ModelError("cannot be read: " + content.refusal().detail);
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    bytes_ = std::move(*content);
    bytes_.erase(0, bytes_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    const cgltf_options options{};
    cgltf_data* parsed = nullptr;
    if (const cgltf_result result = cgltf_parse(&options, bytes_.data(), bytes_.size(), &parsed);
        result != cgltf_result_success) {
        throw ModelError(cause_of(result, bytes_));
    }
    data_.reset(parsed);
    require_modest_sizes(*data_);
    require_aligned(*data_);
    load_buffers(path);
    require_valid(cgltf_validate(data_.get()) == cgltf_result_success);
    for (cgltf_buffer_view& view : std::span(data_->buffer_views, data_->buffer_views_count)) {
        if (view.has_meshopt_compression != 0) {
            undo_meshopt(view);
        }
    }
}

void GltfFile::load_buffers(const std::filesystem::path& path) {
    for (const cgltf_buffer& buffer : std::span(data_->buffers, data_->buffers_count)) {
        std::error_code error;
        const std::optional<std::string> name = path_in(buffer.uri);
        if (name && (std::filesystem::file_size(path.parent_path() / *name, error) < buffer.size || error)) {
            throw ModelError("needs the file \"" + *name + "\", which " + (error ? "is missing" : cut_off));
        }
    }
    cgltf_options options{};
    options.file.read = read_buffer;
    const cgltf_result result = cgltf_load_buffers(&options, data_.get(), utf8_of(path).c_str());
    if (result == cgltf_result_data_too_short) {
        throw ModelError(cut_off);
    }
    require_valid(result == cgltf_result_success);
}

std::optional<std::string> path_in(const char* uri) {
    return uri == nullptr || std::string_view(uri).starts_with("data:") ? std::nullopt
                                                                        : std::optional(percent_decoded(uri));
}

std::string_view bytes_of(const cgltf_buffer_view& view) {
    require_valid(view.data != nullptr || view.buffer->data != nullptr);
    return {view.data != nullptr ? static_cast<const char*>(view.data)
                                 : static_cast<const char*>(view.buffer->data) + view.offset,
            view.size};
}

}  // namespace trowel::app
