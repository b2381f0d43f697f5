#include "roblox/chunks.hpp"
#include "roblox/properties.hpp"

#include <unordered_map>

namespace trowel::roblox {
namespace {

class BinaryReader {
public:
    void read(const Chunk& chunk) {
        Cursor cursor(unpacker_.unpack(chunk), "The file is damaged: a chunk ends early");
        if (chunk.name == "INST") {
            read_class(cursor);
        } else if (chunk.name == "PROP") {
            Members& members = known(classes_, cursor.word());
            read_property(cursor, std::span(document_.instances).subspan(members.first, members.count), members.read);
        } else {
            read_parents(cursor);
        }
    }

    [[nodiscard]] Document take() { return std::move(document_); }

private:
    /// A class's instances lie together.
    struct Members {
        std::size_t first;
        std::size_t count;
        PropertySet read{};
    };

    template <class Value>
    static Value& known(std::unordered_map<std::uint32_t, Value>& values, std::uint32_t number) {
        const auto found = values.find(number);
        if (found == values.end()) {
            throw FileError("The file is damaged: it refers to what it lacks");
        }
        return found->second;
    }

    static std::size_t read_count(Cursor& cursor, std::size_t so_far) {
        const std::size_t count = cursor.word();
        if (so_far + count > max_instances) {
            throw FileError(too_many_instances);
        }
        return count;
    }

    void read_class(Cursor& cursor) {
        const std::uint32_t class_id = cursor.word();
        const auto class_index = static_cast<std::uint32_t>(document_.class_names.size());
        document_.class_names.emplace_back(cursor.text().substr(0, max_name_bytes));
        cursor.byte();  // Whether the class is a service.
        const Members members{document_.instances.size(), read_count(cursor, document_.instances.size())};
        classes_.insert_or_assign(class_id, members);
        for (const std::uint32_t referent : cursor.referents(members.count)) {
            indexes_.insert_or_assign(referent, static_cast<std::uint32_t>(document_.instances.size()));
            document_.instances.emplace_back().class_index = class_index;
        }
    }

    void read_parents(Cursor& cursor) {
        cursor.byte();  // The chunk's version.
        const std::size_t count = read_count(cursor, parents_read_);
        parents_read_ += count;
        const std::vector<std::uint32_t> children = cursor.referents(count);
        const std::vector<std::uint32_t> parents = cursor.referents(count);
        for (std::size_t index = 0; index < count; ++index) {
            Instance& child = document_.instances[known(indexes_, children[index])];
            child.parent = parents[index] == Instance::none ? Instance::none : known(indexes_, parents[index]);
            child.rank = static_cast<std::uint32_t>(index);
        }
    }

    Document document_;
    Unpacker unpacker_;
    std::size_t parents_read_ = 0;
    std::unordered_map<std::uint32_t, Members> classes_;
    std::unordered_map<std::uint32_t, std::uint32_t> indexes_;  ///< By referent.
};

}  // namespace

Document read_binary(std::string_view file) {
    BinaryReader reader;
    for (const Chunk& chunk : list_chunks(file)) {
        reader.read(chunk);
    }
    return reader.take();
}

}  // namespace trowel::roblox
