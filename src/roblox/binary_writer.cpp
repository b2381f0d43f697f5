#include "roblox/child_properties.hpp"
#include "roblox/chunks.hpp"
#include "roblox/classes.hpp"
#include "roblox/writers.hpp"

#include <lz4.h>

namespace trowel::roblox {
namespace {

using Words = std::vector<std::uint32_t>;

// These write what `Cursor` reads.

std::string word(std::size_t value) {
    return {static_cast<char>(value), static_cast<char>(value >> 8U), static_cast<char>(value >> 16U),
            static_cast<char>(value >> 24U)};
}

std::string text(std::string_view letters) {
    return word(letters.size()).append(letters);
}

std::string planes(const Words& values) {
    std::string bytes;
    bytes.reserve(4 * values.size());
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        for (const std::uint32_t value : values) {
            bytes += static_cast<char>(value >> shift);
        }
    }
    return bytes;
}

std::string referents(Words values) {
    std::uint32_t last = 0;
    for (std::uint32_t& value : values) {
        const std::uint32_t step = value - last;
        last = value;
        value = (step << 1U) ^ (0 - (step >> 31U));
    }
    return planes(values);
}

std::uint32_t float_word(float number) {
    return std::rotl(std::bit_cast<std::uint32_t>(number), 1);
}

std::string vectors(const std::array<Words, 3>& axes) {
    return planes(axes[0]) + planes(axes[1]) + planes(axes[2]);
}

std::string rotation_of(const Instance& part) {
    for (char id = 1; id <= 36; ++id) {
        if (axes_with_id(id) == part.axes) {
            return {id};
        }
    }
    std::string bytes(1, '\0');
    for (int entry = 0; entry < 9; ++entry) {
        bytes += word(std::bit_cast<std::uint32_t>(part.axes[entry % 3][entry / 3]));
    }
    return bytes;
}

std::string chunk(std::string_view name, const std::string& body) {
    if (body.size() > LZ4_MAX_INPUT_SIZE) {
        throw std::length_error("There are too many parts for a binary Roblox file");
    }
    const auto length = static_cast<int>(body.size());
    std::string packed(static_cast<std::size_t>(LZ4_compressBound(length)), '\0');
    packed.resize(static_cast<std::size_t>(
        LZ4_compress_default(body.data(), packed.data(), length, static_cast<int>(packed.size()))));
    return std::string(name) + word(packed.size()) + word(body.size()) + word(0) + packed;
}

/// One property's values for the instances of a class that is no part's.
class ChildColumn {
public:
    explicit ChildColumn(std::string_view name) : name_(name) {}

    void add(bool flag) {
        type_ = Type::boolean;
        bytes_ += static_cast<char>(flag);
    }
    void add(std::string_view letters) {
        type_ = Type::string;
        bytes_ += text(letters);
    }
    void add(float number) { add_words(Type::float32, {float_word(number)}); }
    void add(std::uint32_t choice) { add_words(Type::enumeration, {choice}); }
    void add(Color color) {
        const glm::vec3 shares = glm::vec3(color.red, color.green, color.blue) / 255.0F;
        add_words(Type::color3, {float_word(shares.r), float_word(shares.g), float_word(shares.b)});
    }
    /// Both scales, and then both offsets.
    void add(WholeSize /*size*/) { add_words(Type::udim2, {float_word(1), float_word(1), 0, 0}); }

    /// A property chunk's body, after its class.
    [[nodiscard]] std::string body() const {
        std::string all = text(name_) + static_cast<char>(type_) + bytes_;
        for (const Words& words : arrays_) {
            all += planes(words);
        }
        return all;
    }

private:
    void add_words(Type type, const Words& words) {
        type_ = type;
        arrays_.resize(words.size());
        for (std::size_t index = 0; index < words.size(); ++index) {
            arrays_[index].push_back(words[index]);
        }
    }

    std::string_view name_;
    Type type_ = Type::boolean;
    std::string bytes_;
    std::vector<Words> arrays_;
};

/// The instances of one class, property by property.
class ClassColumns {
public:
    ClassColumns(std::size_t id, std::string_view name) : id_(id), name_(name), part_class_(find_part_class(name)) {}

    [[nodiscard]] std::string_view name() const { return name_; }

    void add(std::uint32_t referent, const Instance& instance) {
        referents_.push_back(referent);
        names_ += text(instance.name);
        part_class_ != nullptr ? add_part(instance) : add_child(instance);
    }

    [[nodiscard]] std::string class_chunk() const {
        const bool is_service = name_ == "Workspace";
        return chunk("INST", word(id_) + text(name_) + static_cast<char>(is_service) + word(referents_.size()) +
                                 referents(referents_) + std::string(is_service ? referents_.size() : 0, '\1'));
    }

    void append_property_chunks(std::string& file) const {
        const auto append = [&](std::string_view property, Type type, const std::string& values) {
            file += chunk("PROP", word(id_) + text(property) + static_cast<char>(type) + values);
        };
        append("Name", Type::string, names_);
        for (const ChildColumn& column : child_columns_) {
            file += chunk("PROP", word(id_) + column.body());
        }
        if (part_class_ == nullptr) {
            return;
        }
        append("CFrame", Type::cframe, rotations_ + vectors(positions_));
        append("size", Type::vector3, vectors(sizes_));
        if (part_class_->form == Form::by_property) {
            append("shape", Type::enumeration, planes(shapes_));
        }
        append("Material", Type::enumeration, planes(materials_));
        append("Color3uint8", Type::color3_uint8, reds_ + greens_ + blues_);
        append("Transparency", Type::float32, planes(transparencies_));
        append("Reflectance", Type::float32, planes(reflectances_));
        append("Anchored", Type::boolean, anchored_);
        append("CanCollide", Type::boolean, can_collide_);
        for (const std::string_view surface : studded_surfaces) {
            append(surface, Type::enumeration, planes(Words(referents_.size())));
        }
    }

private:
    void add_child(const Instance& instance) {
        std::size_t index = 0;
        for (const auto& [name, value] : child_properties_of(name_, instance)) {
            ChildColumn& column =
                index < child_columns_.size() ? child_columns_[index] : child_columns_.emplace_back(name);
            std::visit([&](const auto& either) { column.add(either); }, value);
            ++index;
        }
    }

    void add_part(const Instance& part) {
        rotations_ += rotation_of(part);
        for (int axis = 0; axis < 3; ++axis) {
            positions_[static_cast<std::size_t>(axis)].push_back(float_word(part.position[axis]));
            sizes_[static_cast<std::size_t>(axis)].push_back(float_word(part.size.value_or(glm::vec3{1})[axis]));
        }
        shapes_.push_back(part.shape);
        materials_.push_back(part.material);
        const Color color = part.color.value_or(Color());
        reds_ += static_cast<char>(color.red);
        greens_ += static_cast<char>(color.green);
        blues_ += static_cast<char>(color.blue);
        transparencies_.push_back(float_word(part.transparency));
        reflectances_.push_back(float_word(part.reflectance));
        anchored_ += static_cast<char>(part.anchored);
        can_collide_ += static_cast<char>(part.can_collide);
    }

    std::size_t id_;
    std::string name_;
    const PartClass* part_class_;

    Words referents_;
    std::string names_;
    std::vector<ChildColumn> child_columns_;
    std::string rotations_;
    std::array<Words, 3> positions_;
    std::array<Words, 3> sizes_;
    Words shapes_;
    Words materials_;
    std::string reds_;
    std::string greens_;
    std::string blues_;
    Words transparencies_;
    Words reflectances_;
    std::string anchored_;
    std::string can_collide_;
};

class BinaryWriter final : public InstanceWriter {
public:
    void open(std::string_view class_name, const Instance& instance, std::string& /*file*/) override {
        const auto known = std::ranges::find(classes_, class_name, &ClassColumns::name);
        (known != classes_.end() ? *known : classes_.emplace_back(classes_.size(), class_name)).add(count_, instance);
        open_.push_back(count_++);
    }

    /// Children are listed before their parents, as Studio has them.
    void close(std::string& /*file*/) override {
        children_.push_back(open_.back());
        open_.pop_back();
        parents_.push_back(open_.empty() ? Instance::none : open_.back());
    }

    void finish(std::string& file) override {
        file +=
            std::string(signature) + std::string(2, '\0') + word(classes_.size()) + word(count_) + word(0) + word(0);
        for (const ClassColumns& columns : classes_) {
            file += columns.class_chunk();
        }
        for (const ClassColumns& columns : classes_) {
            columns.append_property_chunks(file);
        }
        classes_.clear();
        file += chunk("PRNT", '\0' + word(count_) + referents(std::move(children_)) + referents(std::move(parents_)));
        // The last chunk is never packed.
        file += std::string("END") + '\0' + word(0) + word(9) + word(0) + "</roblox>";
    }

private:
    std::vector<ClassColumns> classes_;
    std::uint32_t count_ = 0;
    Words open_;
    Words children_;
    Words parents_;
};

}  // namespace

std::unique_ptr<InstanceWriter> make_binary_writer() {
    return std::make_unique<BinaryWriter>();
}

}  // namespace trowel::roblox
