#include "image/srecord.h"

#include <gtest/gtest.h>

#include <random>

#include "support/error.h"

namespace hinoki::image {
namespace {

std::string error_for(std::string_view text) {
  try {
    parse_srecords(text, "a.mot");
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(SRecords, ReadsRecordsInAnyOrder) {
  const Image image =
      parse_srecords("S1050012CCDD3F\nS1050010AABB85\nS5030002FA\nS9030010EC\n", "");
  EXPECT_EQ(image.segments, (std::vector<Segment>{{0x10, {0xaa, 0xbb, 0xcc, 0xdd}}}));
  EXPECT_EQ(image.entry, 0x10);
}

TEST(SRecords, TakesFilesAsToolsSaveThem) {
  for (const char* const text : {"S1050010aabb85\r\nS9030010EC", "S1050010AABB85\rS9030010EC\r",
                                 "\xef\xbb\xbfS1050010AABB85 \n\n\tS9030010EC\r\n\x1a"}) {
    EXPECT_EQ(parse_srecords(text, "").segments, (std::vector<Segment>{{0x10, {0xaa, 0xbb}}}));
  }
}

TEST(SRecords, NamesTheLineAndTheFault) {
  EXPECT_EQ(error_for("\r\nS1050010AABB86"), "a.mot:2: the record's checksum is wrong");
  EXPECT_EQ(error_for("S1060010AABB84"), "a.mot:1: the record announces 6 bytes but holds 5");
  EXPECT_EQ(error_for("S1050010AGBB85"), "a.mot:1: expected two hexadecimal digits at column 9");
  EXPECT_EQ(error_for("S307FFFFFFFF0000FC"), "a.mot:1: the data passes 4 GiB");
  EXPECT_EQ(error_for("S1050010AABB85\n"),
            "a.mot: the file is cut short: it has no S7, S8 or S9 record");
  EXPECT_EQ(error_for("S1050010AABB85\nS104001100EA\nS9030010EC"),
            "a.mot: address 0x11 is given two different values");
  EXPECT_EQ(error_for(""), "a.mot: the file holds no data");
}

TEST(SRecords, HoldsAFileToItsCountRecord) {
  const std::string data = "S1050010AABB85\n";
  const std::string end = "S9030010EC\n";
  EXPECT_EQ(error_for(data + "S5030002FA\n" + end),
            "a.mot:2: the count record announces 2 data records, but there are 1");
  EXPECT_EQ(error_for(data + data + "S604000001FA\n" + end),
            "a.mot:3: the count record announces 1 data records, but there are 2");
  const std::string whole = data + "S5030001FB\n" + end;
  EXPECT_EQ(parse_srecords(whole + whole, "").size(), 2U);
}

TEST(SRecords, ReadsBackWhatItWrites) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (const std::uint32_t start : {0U, 0xffff00U, 0x8c003000U}) {
    Image image{.segments = {}, .entry = start + 2, .board = ""};
    for (std::uint32_t address = start; image.segments.size() < 5; address += 200) {
      Segment& segment = image.segments.emplace_back(Segment{address, {}});
      segment.bytes.resize(1 + random() % 150);
      for (std::uint8_t& byte : segment.bytes) byte = random() & 0xff;
    }
    const Image read = parse_srecords(format_srecords(image), "");
    EXPECT_EQ(read.segments, image.segments);
    EXPECT_EQ(read.entry, image.entry);
  }
}

}  // namespace
}  // namespace hinoki::image
