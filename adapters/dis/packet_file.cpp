#include "adapters/dis/packet_file.hpp"

#include <array>

#include "services/base/text.hpp"

namespace dtc::dis {
namespace {

constexpr std::size_t max_record = 16U << 20U;  // bytes
constexpr std::size_t max_interfaces = 65'536;

constexpr std::uint32_t section_block = 0x0A0D0D0A;
constexpr std::uint32_t interface_block = 1;
constexpr std::uint32_t simple_block = 3;
constexpr std::uint32_t enhanced_block = 6;

struct Magic {
  std::uint32_t number;
  std::endian order;
  double tick;
};
constexpr std::array<Magic, 4> pcap_magics{{{0xA1B2C3D4, std::endian::big, 1e-6},
                                            {0xD4C3B2A1, std::endian::little, 1e-6},
                                            {0xA1B23C4D, std::endian::big, 1e-9},
                                            {0x4D3CB2A1, std::endian::little, 1e-9}}};

constexpr std::optional<Packet> no_packet;

}  // namespace

PacketFile::PacketFile(std::unique_ptr<std::istream> stream, std::string name)
    : stream_(std::move(stream)), name_(std::move(name)) {}

Error PacketFile::refusal(const std::string& why) const {
  return fail(ErrorCode::bad_file, {name_, ": ", why});
}

std::optional<WireReader> PacketFile::read(std::size_t count, bool between_records) {
  buffer_.resize(count);
  stream_->read(reinterpret_cast<char*>(buffer_.data()), static_cast<std::streamsize>(count));
  const auto got = static_cast<std::size_t>(stream_->gcount());
  if (got == count) return WireReader(buffer_, order_);
  truncated_ = truncated_ || got > 0 || !between_records;
  return std::nullopt;
}

Status PacketFile::start() {
  std::optional<WireReader> opening = read(4);
  if (!opening) return refusal("the file is empty, or too short for a capture");
  const auto number = opening->next<std::uint32_t>();
  if (number == section_block) {
    blocks_ = true;
    const auto section = read_block(section_block);
    if (!section) return section.status();
    return *section ? Status{} : refusal("the capture ends within its header");
  }
  const auto* magic = std::ranges::find(pcap_magics, number, &Magic::number);
  if (magic == pcap_magics.end())
    return refusal(number >> 16U == 0x1F8B ? "the file is compressed: gunzip it"
                                           : "it is no pcap or pcapng file");
  order_ = magic->order;
  std::optional<WireReader> header = read(20);
  if (!header) return refusal("the capture ends within its header");
  header->pad(16);
  interfaces_.push_back({header->next<std::uint32_t>() & 0xFFFFU, magic->tick});
  return {};
}

Result<std::optional<Packet>> PacketFile::next() {
  return blocks_ ? next_block() : next_record();
}

Result<std::optional<Packet>> PacketFile::next_record() {
  std::optional<WireReader> header = read(16, true);
  if (!header) return no_packet;
  std::uint32_t seconds = 0;
  std::uint32_t ticks = 0;
  std::uint32_t size = 0;
  header->numbers(seconds, ticks, size);
  if (size > max_record) return refusal("the capture is damaged: a packet's length is impossible");
  if (!read(size)) return no_packet;
  return std::optional(Packet{seconds + ticks * interfaces_[0].tick, interfaces_[0].link, buffer_});
}

Result<std::optional<WireReader>> PacketFile::read_block(std::uint32_t type) {
  // A section's length comes before the mark that gives its byte order.
  const std::size_t head = type == section_block ? 8 : 4;
  if (!read(head)) return std::optional<WireReader>();
  if (type == section_block) {
    const auto mark = WireReader(Bytes(buffer_).subspan(4)).next<std::uint32_t>();
    if (mark != 0x1A2B3C4D && mark != 0x4D3C2B1A)
      return refusal("the capture is damaged: it has no byte order");
    order_ = mark == 0x1A2B3C4D ? std::endian::big : std::endian::little;
    interfaces_.clear();
  }
  const std::size_t length = WireReader(buffer_, order_).next<std::uint32_t>();
  if (length < head + 8 || length > max_record || length % 4 != 0)
    return refusal("the capture is damaged: a block's length is impossible");
  std::optional<WireReader> rest = read(length - 4 - head);
  if (!rest) return rest;
  const WireReader body(rest->take(buffer_.size() - 4), order_);
  if (rest->next<std::uint32_t>() != length)
    return refusal("the capture is damaged: a block's lengths differ");
  return std::optional(body);
}

void PacketFile::describe_interface(WireReader block) {
  constexpr std::uint16_t resolution_option = 9;
  constexpr std::uint16_t offset_option = 14;
  Interface described{block.next<std::uint16_t>()};
  block.pad(6);
  while (!block.rest().empty()) {
    std::uint16_t option = 0;
    std::uint16_t size = 0;
    block.numbers(option, size);
    WireReader value(block.take(size), order_);
    block.pad(padding_for(size, 4));
    if (option == resolution_option) {
      const auto power = value.next<std::uint8_t>();
      described.tick = std::pow(power < 128 ? 0.1 : 0.5, power % 128);
    } else if (option == offset_option) {
      described.offset = static_cast<double>(static_cast<std::int64_t>(value.next<std::uint64_t>()));
    }
  }
  if (interfaces_.size() < max_interfaces) interfaces_.push_back(described);
}

Result<std::optional<Packet>> PacketFile::next_block() {
  while (std::optional<WireReader> opening = read(4, true)) {
    const auto type = opening->next<std::uint32_t>();
    Result<std::optional<WireReader>> body = read_block(type);
    if (!body) return body.error();
    if (!*body) break;
    WireReader& block = **body;
    if (type == interface_block) describe_interface(block);
    if (type != simple_block && type != enhanced_block) continue;
    const std::size_t index = type == enhanced_block ? block.next<std::uint32_t>() : 0;
    if (index >= interfaces_.size()) return refusal("the capture is damaged: a packet has no interface");
    const Interface& source = interfaces_[index];
    // A simple block has no time of its own.
    if (type == enhanced_block) {
      const std::uint64_t high = block.next<std::uint32_t>();
      time_ = source.offset + static_cast<double>(high << 32U | block.next<std::uint32_t>()) * source.tick;
    }
    const std::size_t size = block.next<std::uint32_t>();
    if (type == enhanced_block) block.pad(4);
    return std::optional(Packet{time_, source.link, block.take(std::min(size, block.rest().size()))});
  }
  return no_packet;
}

}  // namespace dtc::dis
