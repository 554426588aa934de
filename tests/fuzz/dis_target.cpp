// Reads an input as a datagram and as a capture. A PDU must not change when it is written and read again.

#include <sstream>
#include <stdexcept>

#include <dtc/dis/capture.hpp>

#include "adapters/dis/dead_reckoning.hpp"
#include "adapters/dis/grid_reader.hpp"
#include "adapters/dis/process.hpp"
#include "adapters/dis/wire.hpp"
#include "tests/adapters/dis/sample_pdus.hpp"
#include "tests/fuzz/target.hpp"

namespace dtc::test {
namespace {

using Buffer = std::vector<std::byte>;

std::size_t feed_datagram(dis::Bytes datagram) {
  dis::ReadCounts counts;
  const std::vector<dis::Pdu> pdus = dis::read_datagram(datagram, 0, counts);
  dis::Reckoner reckoner;
  for (const dis::Pdu& pdu : pdus) {
    if (const auto* state = std::get_if<dis::EntityState>(&pdu.body)) reckoner.hear(*state, pdu.timestamp, 1);
    if (const auto* process = std::get_if<dis::EnvironmentalProcess>(&pdu.body)) dis::content_of(*process);
    if (const auto* part = std::get_if<dis::GriddedData>(&pdu.body)) {
      const std::optional<dis::GridReader> grid = dis::GridReader::join({part, 1});
      if (grid && !std::isfinite(grid->value(0, {12, 6, 0}, true)))
        throw std::logic_error("a grid has no value");
    }
    const Result<Buffer> first = dis::write_pdu(pdu);
    if (!first) continue;
    const std::vector<dis::Pdu> again = dis::read_datagram(*first, 0, counts);
    if (again.size() != 1) throw std::logic_error("a PDU that was written cannot be read");
    const Result<Buffer> second = dis::write_pdu(again[0]);
    if (!second || *second != *first) throw std::logic_error("a PDU changed when it was written and read");
  }
  reckoner.at(1.25);
  return pdus.size();
}

template <class... T>
Buffer words(T... values) {
  dis::WireWriter wire;
  wire.numbers(static_cast<std::uint32_t>(values)...);
  return wire.written();
}

std::string joined(std::initializer_list<Buffer> pieces) {
  std::string text;
  for (const Buffer& piece : pieces) text.append(reinterpret_cast<const char*>(piece.data()), piece.size());
  return text;
}

std::vector<std::string> dis_seeds() {
  std::vector<std::string> seeds;
  for (const int version : {6, 7}) {
    for (const dis::Pdu& pdu : sample_pdus(static_cast<std::uint8_t>(version)))
      seeds.push_back(joined({*dis::write_pdu(pdu)}));
  }
  seeds.push_back(seeds[0] + seeds[3] + seeds[13]);
  dis::GriddedData whole = std::get<dis::GriddedData>(sample_pdus(7)[10].body);
  whole.axes[0] = {10, 20};
  const dis::ProcessContent smoke{dis::SourceState{.duration = 60}, Vec3{1, 2, 3}, Vec3{4, 5, 6}};
  for (const dis::Body& body :
       {dis::Body(whole), dis::Body(dis::EnvironmentalProcess{.records = dis::records_of(smoke)})})
    seeds.push_back(joined({*dis::write_pdu({.body = body})}));
  const Buffer pdu = *dis::write_pdu(sample_pdus(7)[4]);  // 40 bytes
  const Buffer udp = words(0x0BB80BB8, 48 << 16);
  const auto ipv4 = [](int length, int place) { return words(0x45000000 + length, place, 17 << 16, 1, 2); };
  const Buffer pcap = words(0xA1B2C3D4, 0x20004, 0, 0, 65'535, 101);
  seeds.push_back(
      joined({pcap, words(1, 0, 28, 28), ipv4(28, 0x2000), udp, words(1, 0, 60, 60), ipv4(60, 1), pdu}));
  seeds.push_back(
      joined({pcap, words(1, 0, 88, 88, 0x60000000, 0x301140, 0, 0, 0, 1, 0, 0, 0, 1), udp, pdu}));
  seeds.push_back(joined({words(0x0A0D0D0A, 28, 0x1A2B3C4D, 0x10000, -1, -1, 28),
                          words(1, 28, 101 << 16, 0, 0x90001, 9 << 24, 28), words(6, 100, 0, 1, 2, 68, 68),
                          ipv4(68, 0), udp, pdu, words(100)}));
  return seeds;
}

std::size_t feed_dis(std::string_view input) {
  std::size_t found = feed_datagram(std::as_bytes(std::span(input)));
  auto capture = dis::Capture::open(std::make_unique<std::istringstream>(std::string(input)), "input");
  while (capture) {
    const auto datagram = capture->next();
    if (!datagram || !*datagram) break;
    found += feed_datagram((*datagram)->bytes);
  }
  return found;
}

}  // namespace

FuzzTarget fuzz_target() {
  return {.seeds = dis_seeds(), .feed = feed_dis, .rounds = 5000, .wounds = 4, .separator = ""};
}

}  // namespace dtc::test
