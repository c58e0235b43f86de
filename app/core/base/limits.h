#pragma once

#include <QtGlobal>

/// Every limit on what Pixkiln accepts. Each is well above real use, and is checked before memory is allocated.
namespace pixkiln::limits {

constexpr int pictureSide = 262'144;
constexpr qint64 picturePixels = 1'000'000'000;

constexpr qint64 metadataBytes = 24 << 20; ///< Of each kind, such as XMP, in one picture.
constexpr int metadataTexts = 1000;

constexpr qint64 jsonBytes = 16 << 20;
constexpr int jsonDepth = 1024; ///< Enforced by Qt's parser.
constexpr qint64 pluginFileBytes = 4 << 20;
constexpr int passPictures = 20;         ///< The inputs of one pass, or the pictures that it lists.
constexpr int shaderScalars = 200'000;   ///< All the numbers that a translated shader holds, in values and arrays.
constexpr qint64 bundleBytes = 64 << 20; ///< The size after unpacking.
constexpr int bundleFiles = 1000;
constexpr int bundlePathBytes = 255;
constexpr int expressionDepth = 64;
constexpr int parameters = 256; ///< Parameters per filter, and also choices per parameter.
constexpr int passes = 64;
constexpr int repeatedPasses = 1024; ///< Per step, counting each round and each pass in it.
constexpr int arrayEntries = 4096;
constexpr int kernelArguments = 64;
constexpr qint64 kernelLaunches = 1'000'000; ///< Per pass, counting repeats.
constexpr int shownNumbers = 65'536;
constexpr int printedBytes = 64 << 10;
constexpr int steps = 1000; ///< Groups count as steps.
constexpr int groupDepth = 16;
constexpr int versions = 100; ///< Per picture.
constexpr int reach = 4096;
constexpr int medianRadius = 30;
constexpr int curvePoints = 256;
constexpr int matrixSide = 15;
constexpr int maskShapes = 64;
constexpr int brushPoints =
    200'000; ///< Also the points of a polygon, of a drawn shape, and of all the spots of a step.
constexpr int spots = 2000;
constexpr int dabs = 20'000; ///< The discs that the spots and strokes of one step are made of.
constexpr int textLength = 10'000;
constexpr qint64 drawnPixels = 250'000'000; ///< Of a text or a shape.

constexpr int lutSide = 256;
constexpr int lutShaperEntries = 65'536;

} // namespace pixkiln::limits
