#include "report.hpp"
#include "roblox/chunks.hpp"
#include "scenes/scenes.hpp"

#include <malloc.h>
#include <pugixml.hpp>

#include <fstream>

// Reading a real castle, and ten of it. The peers only unpack or parse the same bytes, and make no parts.
namespace trowel::bench {
namespace {

constexpr int readings = 9;
constexpr std::size_t castle_parts = 7820;

template <class Read>
Figure time_of(Read read) {
    Samples samples;
    int wrong = 0;
    for (int round = 0; round < readings; ++round) {
        // Or only the smaller file would be read into memory that the last round has left mapped.
        malloc_trim(0);
        wrong += samples.time(read) ? 0 : 1;
    }
    return {samples.median() / 1000, wrong, readings};
}

double kibibytes_in_status(const std::string& field) {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != field;) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes;
}

/// How far resident memory rises above where it was.
Figure peak_of(const std::string& file) {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
    const double before = kibibytes_in_status("VmRSS:");
    const bool is_read = static_cast<bool>(read_roblox(file));
    return {(kibibytes_in_status("VmHWM:") - before) / 1024, is_read ? 0 : 1, 1};
}

Figure time_to_read(const std::string& file, std::size_t parts) {
    return time_of([&] {
        const Result<Import> import = read_roblox(file);
        return import && import->parts.size() == parts;
    });
}

Figure time_to_unpack(const std::string& file) {
    return time_of([&] {
        roblox::Unpacker unpacker;
        return std::ranges::none_of(roblox::list_chunks(file),
                                    [&](const auto& chunk) { return unpacker.unpack(chunk).empty(); });
    });
}

Figure time_to_parse(const std::string& file) {
    return time_of([&] { return static_cast<bool>(pugi::xml_document().load_buffer(file.data(), file.size())); });
}

std::string row_of_castles(const std::vector<Part>& castle, int count, bool is_xml) {
    Build build;
    for (int index = 0; index < count; ++index) {
        for (Part part : castle) {
            part.solid.position.x += 300 * index;
            build.emplace_back(std::move(part));
        }
    }
    return write_roblox(build, {}, {true, is_xml}).content;
}

void measure_growth(Report& report, const std::vector<Part>& castle, bool is_xml) {
    const std::string form = is_xml ? "XML" : "binary";
    const std::string one = row_of_castles(castle, 1, is_xml);
    const std::string ten = row_of_castles(castle, 10, is_xml);
    const Figure time_of_one = time_to_read(one, castle_parts);
    const Figure time_of_ten = time_to_read(ten, 10 * castle_parts);
    const Figure peak_of_one = peak_of(one);
    const Figure peak_of_ten = peak_of(ten);
    report.add({"Read the castle as we export it, " + form, "ms", time_of_one, is_xml ? "pugixml alone" : "LZ4 alone",
                is_xml ? time_to_parse(one) : time_to_unpack(one), 0, 50});
    // About ten times.
    constexpr double least_ratio = 0.9;
    report.add(
        {"Read ten castles, " + form, "ms", time_of_ten, "ten times one", {10 * time_of_one.value}, least_ratio});
    report.add(
        {"Peak memory for those, " + form, "MiB", peak_of_ten, "ten times one", {10 * peak_of_one.value}, least_ratio});
}

}  // namespace

void measure_files(Report& report) {
    const std::string file = scenes::read_bytes(scenes::shared_folder() / "roblox/builds/eagles-castle.rbxl");
    const Result<Import> castle = read_roblox(file);
    if (!castle) {
        Report::skip("Read the castle", "set TROWEL_SHARED to the folder of real builds");
        return;
    }
    report.add({"Read the castle as Studio saved it", "ms", time_to_read(file, castle_parts), "LZ4 alone",
                time_to_unpack(file), 0, 50});
    measure_growth(report, castle->parts, false);
    measure_growth(report, castle->parts, true);
}

}  // namespace trowel::bench
