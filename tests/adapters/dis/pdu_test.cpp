#include "tests/adapters/dis/recordings.hpp"
#include "tests/adapters/dis/sample_pdus.hpp"

namespace dtc::test {
namespace {

struct Read {
  explicit Read(const std::string& datagram, std::uint8_t exercise = 0)
      : pdus(dis::read_datagram(std::as_bytes(std::span(datagram)), exercise, counts)) {}
  dis::ReadCounts counts;
  std::vector<dis::Pdu> pdus;
};

std::string sample(std::size_t index, std::uint8_t version = 7) {
  return bytes_of(sample_pdus(version)[index]);
}

TEST_CASE("the recorded exercise is read as tshark reads it, and its bundles too") {
  const auto file = outside_file("data/dis/vrforces-drive.pcap");
  if (!file) return;
  CHECK(compare_with_tshark(*file) == 716 + 404 + 78);
  dis::ReadCounts counts;
  for (const dis::Datagram& datagram : all_in(must(dis::Capture::open(*file))))
    dis::read_datagram(datagram.bytes, 1, counts);
  CHECK(counts.datagrams == 1280);
  CHECK(counts.bundles > 700);
  CHECK(counts.unknown_pdus == 829 + 79 + 3);  // Attribute, Transmitter and Receiver.
  CHECK(counts.wrong_lengths + counts.bad_values + counts.other_versions == 0);
}

TEST_CASE("other simulators' PDUs of versions 6 and 7 are read as tshark reads them") {
  const auto folder = outside_file("data/dis/single");
  if (!folder) return;
  std::vector<std::string> datagrams;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    if (entry.path().extension() == ".raw") datagrams.push_back(read_file(entry.path()));
  }
  const TemporaryFolder scratch;
  CHECK(compare_with_tshark(scratch.write("single.pcap", pcap_of(datagrams))) == 6);

  const Read blast(read_file(*folder / "v7-DetonationPdu_Descriptors_VariableParameters.raw"));
  REQUIRE(blast.pdus.size() == 1);
  CHECK(std::get<dis::Detonation>(blast.pdus[0].body).tnt == 55);
  CHECK(std::get<dis::Detonation>(blast.pdus[0].body).parts.size() == 2);
  CHECK(blast.counts.unknown_records == 4);
}

TEST_CASE("tshark reads every PDU that we write, and reading one gives it back") {
  std::vector<std::string> datagrams;
  for (std::size_t i = 0; i < 22; ++i) {
    const Read read(datagrams.emplace_back(sample(i / 2, i % 2 == 0 ? 6 : 7)));
    REQUIRE(read.pdus.size() == 1);
    CHECK(bytes_of(read.pdus[0]) == datagrams.back());
  }
  const TemporaryFolder scratch;
  CHECK(compare_with_tshark(scratch.write("ours.pcap", pcap_of(datagrams))) == 22);
}

TEST_CASE("what tshark does not decode lies at the published offsets") {
  const std::string point = sample(8);
  CHECK(point.size() == 88);
  CHECK(point.substr(24, 8) == big(0x0007'02'01'01010302, 8));
  CHECK(point.substr(56, 4) == big(0x3E800000, 4));
  CHECK(point.substr(68, 16) == big(0x00206405'0064'0000, 8) + big(0x0008'0009'000A'000B, 8));
  const std::string whole = sample(9, 6);
  const std::string floats = sample(9, 7);
  CHECK(whole.size() == 40 + 2 * 56);
  CHECK(floats.size() == 40 + 2 * 64);
  CHECK(whole.substr(27, 21) ==
        big(2, 1) + big(0x0008'0009'000A'000B, 8) + big(0x01010302'00'01'0064, 8) + big(2, 4));
  CHECK(whole.substr(40 + 44, 8) == big(0x0028'0003'0001'0002, 8));
  CHECK(floats.substr(40 + 44, 8) == big(0x42200000'40400000, 8));
  CHECK(sample(6).substr(48, 8) == big(13, 4) + big(40, 4));  // A datum's length is in bits.
  CHECK(sample(3).substr(24, 16) == big(490'000, 4) + big(1000, 4) + big(12, 4) + big(2000, 4));

  const Read mixed("\7" + whole.substr(1));
  REQUIRE(mixed.pdus.size() == 1);
  CHECK(std::get<dis::LinearObject>(mixed.pdus[0].body).segments.at(1).length == 9);
}

TEST_CASE("a grid lies at the published offsets, and its floats may be padded either way") {
  const std::string grid = sample(10);
  CHECK(grid.substr(2, 2) == big(0x2A09, 2));
  CHECK(grid.substr(18, 14) == big(0x0007'0001'0002'0002, 8) + big(0x02'01'04020000, 6));
  CHECK(grid.substr(48, 16) == big(490'000, 4) + big(1000, 4) + big(18, 4) + big(0x03000000, 4));
  CHECK(grid.substr(64, 24) ==
        big(0x4024ULL << 48, 8) + big(0x4034ULL << 48, 8) + big(0x0003'01'00'0001'0002, 8));
  CHECK(grid.substr(104, 32) == big(0x0003'01'01'0003'0000, 8) + big(0x3FE0ULL << 48, 8) +
                                    big(0x4014ULL << 48, 8) + big(0x0000'0002'0009'0000, 8));
  CHECK(grid.substr(136, 10) == big(0x0001'0000'0003, 6) + big(0x010203'00, 4));
  CHECK(grid.substr(146, 20) ==
        big(0x0002'0001, 4) + big(0x3E800000'BF800000, 8) + big(0x0003'0004'0005'FFFF, 8));
  const std::string floats = big(0x3FC00000'C0000000, 8) + big(0x3F000000, 4);
  CHECK(grid.substr(166) == big(0x0003'0002'0003'0000, 8) + floats);

  const Read kdis(grid.substr(0, 172) + floats + big(0, 2));
  REQUIRE(kdis.pdus.size() == 1);
  CHECK(bytes_of(kdis.pdus[0]) == grid);
  CHECK(Read(grid.substr(0, 169) + "\3" + grid.substr(170)).counts.bad_values == 1);
}

TEST_CASE("a bundle is read past padding, unknown PDUs and other exercises") {
  const std::string unknown = big(0x0705C801, 4) + big(0, 4) + big(16, 2) + big(0, 6);
  std::string foreign = sample(0);
  foreign[1] = 9;
  // Start/Resume has 44 bytes.
  const Read read(sample(3) + big(0, 4) + unknown + foreign + sample(3, 6) + sample(4, 6), 5);
  CHECK(read.pdus.size() == 3);
  CHECK(read.counts.bundles == 1);
  CHECK(read.counts.unknown_pdus == 1);
  CHECK(read.counts.other_exercises == 1);
  CHECK(read.counts.wrong_lengths == 0);
}

TEST_CASE("wrong lengths, versions and numbers are counted") {
  const auto with = [](std::string bytes, std::size_t at, const std::string& field) {
    return bytes.replace(at, field.size(), field);
  };
  for (std::size_t type = 0; type < 11; ++type) {
    const std::string whole = sample(type, 6);
    for (std::size_t size = 0; size < whole.size() - 7; ++size) {
      const std::string cut = whole.substr(0, size);
      REQUIRE(Read(cut).counts.wrong_lengths == 1);
      REQUIRE(Read(size < 10 ? cut : with(cut, 8, big(size, 2))).counts.wrong_lengths == 1);
    }
  }
  CHECK(Read(with(sample(0), 8, big(0, 2))).counts.wrong_lengths == 1);
  CHECK(Read(with(sample(6), 36, big(0xFFFFFFFF, 4))).counts.wrong_lengths == 1);
  CHECK(Read(with(sample(7), 36, big(8, 2))).counts.wrong_lengths == 1);
  const Read after_overfull(with(sample(0), 19, big(200, 1)) + sample(4));
  CHECK(after_overfull.counts.wrong_lengths == 1);
  CHECK(after_overfull.pdus.size() == 1);
  CHECK(Read(with(sample(0), 0, big(4, 1))).counts.other_versions == 1);
  CHECK(Read(with(sample(0), 48, big(0x7FF8, 2))).counts.bad_values == 1);
}

TEST_CASE("the writer refuses what the wire cannot hold") {
  const auto invalid = ErrorCode::invalid_argument;
  check_error(dis::write_pdu({.version = 5}), invalid, "version 5");
  check_error(dis::write_pdu({.body = dis::EntityState{.marking = "Twelve bytes"}}), invalid, "marking");
  check_error(dis::write_pdu({.body = dis::EntityState{.velocity = {1e300}}}), invalid, "a number");
  check_error(dis::write_pdu({.body = dis::EntityUpdate{.parts = std::vector<dis::ArticulatedPart>(256)}}),
              invalid, "a list");
  check_error(
      dis::write_pdu({6, 1, 0, dis::Detonation{.descriptor = dis::Detonation::Descriptor::explosion}}),
      invalid, "DIS 6");
  check_error(dis::write_pdu({.body = dis::Data{.variable = {{1, std::vector<std::byte>(8145)}}}}),
              ErrorCode::limit_exceeded, "8192");
}

TEST_CASE("timestamps count the hour in 31 bits, and wrap") {
  CHECK(dis::timestamp_of(1800) == 0x80000000);
  CHECK(dis::timestamp_of(3 * 3600 + 900) == 0x40000000);
  CHECK(dis::timestamp_of(-900) == 0xC0000000);
  CHECK(dis::seconds_of(0x40000001) == 900);
  CHECK(dis::seconds_between(dis::timestamp_of(3599), dis::timestamp_of(2)) == near(3, 1e-5));
  CHECK(dis::seconds_between(dis::timestamp_of(2), dis::timestamp_of(3599)) == near(-3, 1e-5));
}

}  // namespace
}  // namespace dtc::test
