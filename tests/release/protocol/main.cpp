// Prints the protocol's version, and then each sample's name and bytes. It fails if a kind of message or command has no
// sample, or if a sample does not decode to what it was.
#include "samples.hpp"

#include <iostream>
#include <set>
#include <stdexcept>

namespace {

using namespace trowel;

void require(bool holds, const std::string& fault) {
    if (!holds) {
        throw std::runtime_error(fault);
    }
}

template <class Variant>
void require_every_kind(const std::string& group, std::initializer_list<samples::Named<Variant>> lists) {
    std::set<std::size_t> kinds;
    for (const auto& list : lists) {
        for (const auto& sample : list) {
            kinds.insert(sample.second.index());
        }
    }
    for (std::size_t kind = 0; kind < std::variant_size_v<Variant>; ++kind) {
        require(kinds.contains(kind), group + " has no sample of its alternative " + std::to_string(kind));
    }
}

void print_bytes(const std::string& name, ByteView bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::cout << name << ' ';
    for (const unsigned byte : bytes) {
        std::cout << digits[byte / 16] << digits[byte % 16];
    }
    std::cout << '\n';
}

template <class Value>
void print_sample(const std::string& name, const Value& value, Bytes (*encode)(const Value&),
                  std::optional<Value> (*decode)(ByteView)) {
    const Bytes bytes = encode(value);
    const std::optional<Value> decoded = decode(bytes);
    require(decoded && encode(*decoded) == bytes, name + " does not decode to what it was");
    print_bytes(name, bytes);
}

void print_messages() {
    require_every_kind("ToRoom", {samples::messages_to_room()});
    require_every_kind("ToPage", {samples::messages_to_page()});
    for (const auto& [name, message] : samples::messages_to_room()) {
        print_sample("ToRoom." + name, message, wire::encode, wire::decode_to_room);
    }
    for (const auto& [name, message] : samples::messages_to_page()) {
        print_sample("ToPage." + name, message, wire::encode, wire::decode_to_page);
    }
}

void print_commands() {
    require_every_kind("Command", {samples::players_commands(), samples::games_commands()});
    for (const auto& [name, command] : samples::players_commands()) {
        print_sample("Command." + name, command, wire::encode_command, wire::decode_command);
    }
    for (const auto& [name, command] : samples::games_commands()) {
        const Bytes bytes = wire::encode_command(command);
        require(!wire::decode_command(bytes), "a page can send " + name + ", which is the game's own");
        print_bytes("Command." + name, bytes);
    }
}

}  // namespace

int main() try {
    std::cout << "version " << wire::protocol_version << '\n';
    print_messages();
    print_commands();
    print_sample("Handful", samples::handful(), wire::encode_carried, wire::decode_carried);
    print_sample("PageRecord", samples::page_record(), wire::encode_record, wire::decode_record);
    print_sample("Parcel", samples::parcel(), encode_parcel, decode_parcel);
} catch (const std::exception& error) {
    std::cerr << "tests/release/protocol: " << error.what() << '\n';
    return 1;
}
