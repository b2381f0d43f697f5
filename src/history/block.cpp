#include "history/block.hpp"

namespace trowel {
namespace {

constexpr unsigned block_version = 1;

}  // namespace

BlockWriter::BlockWriter() {
    writer_.varint(block_version);
}

void BlockWriter::append(const LogRecordRef& record) {
    headers_.write(writer_, record.header);
    wire::Writer body;
    bodies_.write(body, record);
    writer_.bytes(body.bytes_so_far());
}

BlockReader::BlockReader(wire::Bytes bytes) : bytes_(std::move(bytes)) {
    constexpr std::size_t usual_record_bytes = 12;
    wire::Reader reader(bytes_);
    reader.require(reader.varint<unsigned>() == block_version);
    records_.reserve(std::min<std::size_t>(bytes_.size() / usual_record_bytes, 512));
    HeaderCodec headers;
    while (reader.ok() && !reader.finished()) {
        records_.emplace_back().header = headers.read(reader);
        bodies_.push_back(reader.bytes());
    }
    if (!reader.ok()) {
        throw DamagedHistory();
    }
}

LogRecord& BlockReader::record(std::size_t index) {
    for (; decoded_ <= index; ++decoded_) {
        wire::Reader reader(bodies_[decoded_]);
        codec_.read(reader, records_[decoded_]);
        if (!reader.finished()) {
            throw DamagedHistory();
        }
    }
    return records_[index];
}

}  // namespace trowel
