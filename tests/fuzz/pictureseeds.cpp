#include "formats/codecs/libraries.h"
#include "formats/messages.h"
#include "formats/meta/iptc.h"
#include "formats/peers.h"
#include "formats/pipeline/decoding.h"
#include "formats/pipeline/encoding.h"
#include "formats/samples.h"
#include "fuzz/seeds.h"
#include "fuzz/targets.h"
#include "support/support.h"

#include <QJsonDocument>
#include <QTemporaryDir>

namespace pixkiln::fuzz {
namespace {

using namespace test;

/// A small JPEG file with every kind of metadata.
QByteArray taggedJpeg()
{
    const QTemporaryDir folder;
    const QString file = folder.filePath("shot.jpg"), small = folder.filePath("small.jpg");
    magickWrite(testPicture({24, 16}), file);
    magickWrite(testPicture({8, 8}), small);
    setTags(file,
            {"-Make=Canon", "-Model=One", "-DateTimeOriginal=2020:01:02 03:04:05", "-FNumber=4", "-Orientation#=6",
             "-GPSLatitude=48.5", "-InteropIndex=R03", "-LensInfo=18 55 3.5 5.6", "-ThumbnailImage<=" + small,
             "-IPTC:City=Town", "-XMP-tiff:Orientation#=6", "-XMP-photoshop:City=Town", "-Comment=Words",
             "-RegionInfo={AppliedToDimensions={W=24,H=16},RegionList=[{Area={X=0.4,Y=0.4,W=0.2,H=0.1}}]}",
             "-RegionInfoMP={Regions=[{Rectangle=0.3|, 0.3|, 0.2|, 0.1}]}"});
    return readFile(file);
}

} // namespace

QByteArrayList pictureSeeds()
{
    loadCodecPlugins();
    const QByteArray linear = QByteArray::fromHex("000186a0"), pq = QByteArray::fromHex("09100000");
    QByteArrayList seeds{
        taggedJpeg(),
        withChunk(flatPng(1, 2, 3), "gAMA", linear),
        withChunk(flatPng(1, 2, 3), "cICP", pq),
        premultipliedFloatTiff({0.5, 2, 0, 0.5}),
        plainTiff({.samples = 5, .bits = 24, .format = 3, .extraSamples = {0, 2}}, QByteArray(15, '?')),
        psdFile("abcd", true),
        dngFile({.size = {32, 32},
                 .light =
                     [](int x, int y) {
                         return Color{x / 32., y / 32., 0.5};
                     },
                 .orientation = 6,
                 .crop = {1, 2, 27, 28},
                 .shading = {1, 2, 1.5, 1}}),
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="a"/></svg>)"};
    const Picture shot = decodePicture(seeds.first(), {}).value();
    for (const FormatInfo &format : writableFormats())
        seeds << encodeExport(shot.image, shot.metadata, {.format = format.format}).value().bytes;
    Metadata bright = shot.metadata;
    bright.gainMap = {encodeExport(shot.image, {}, {}).value().bytes, 0, 2};
    seeds << encodeExport(shot.image, bright, {.hdr = true}).value().bytes;
    seeds << withDoubleReference(encodeExport(shot.image, shot.metadata, {.format = FileFormat::Avif}).value().bytes);

    const QTemporaryDir folder;
    for (const QString made : {"a.pbm -monochrome",
                               "a.pbm -monochrome -compress None",
                               "a.ppm -compress None",
                               "a.pgm -depth 12",
                               "a.pam",
                               "a.pfm",
                               "a.tga -compress RLE",
                               "a.tga -alpha off -colors 5",
                               "a.ico",
                               "a.gif",
                               "a.bmp",
                               "a.bmp -alpha off -colors 5",
                               "a.hdr",
                               "a.jp2",
                               "a.psd -compress RLE",
                               "a.psb -colorspace CMYK",
                               "a.psd -alpha off -colorspace Lab",
                               "a.tif -depth 12 -interlace Plane",
                               "a.tif -define tiff:tile-geometry=16x16",
                               "a.tif -alpha off -colors 5",
                               "a.tif -alpha off -colorspace Lab",
                               "a.tif -alpha off -colorspace YCbCr",
                               "a.tif -colorspace CMYK",
                               "a.jpg -interlace JPEG"}) {
        QStringList words = made.split(' ');
        const QString file = folder.filePath(words.takeFirst());
        magickWrite(testPicture({18, 9}, Depth::Bits8, Alpha::Varied), file, words);
        seeds << readFile(file);
    }
    return seeds;
}

QByteArrayList metadataSeeds()
{
    const Metadata shot = decodePicture(taggedJpeg(), {}).value().metadata;
    QByteArrayList seeds{
        QByteArrayList{shot.exif, shot.xmp.simplified(), photoshopResources(shot.iptc)}.join(partMark)};
    // One field, the maker note, in the EXIF directory of a little-endian structure.
    const QByteArray start = QByteArray::fromHex("49492a00 08000000 0100 6987 0400 01000000 1a000000 00000000"
                                                 "0100 7c92 0700 40000000 2c000000 00000000");
    const QByteArray directory = QByteArray::fromHex("0100 8400 0500 04000000 1a000000 00000000");
    for (const QByteArray &header : {QByteArray("Nikon\0\2\0\0\0II*\0\x08\0\0\0", 18),
                                     QByteArray("OLYMPUS\0II\3\0", 12), QByteArray("Panasonic\0\0\0", 12)})
        seeds << start + (header + directory).leftJustified(64, '\1');
    return seeds;
}

QByteArrayList answerSeeds()
{
    Picture small = decodePicture(taggedJpeg(), {}).value();
    small.metadata.xmp.clear();
    return {QJsonDocument(toPacket(std::move(small)).value().json).toJson(QJsonDocument::Compact),
            QJsonDocument(toJson(describePicture(taggedJpeg(), {}).value())).toJson(QJsonDocument::Compact)};
}

} // namespace pixkiln::fuzz
