#pragma once

#include <QByteArrayList>

// See Target::seeds.

namespace pixkiln::fuzz {

QByteArrayList manifestSeeds();
QByteArrayList recipeSeeds();
QByteArrayList stepSeeds();
QByteArrayList expressionSeeds();
QByteArrayList cubeSeeds();
QByteArrayList kernelSeeds();
QByteArrayList shaderSeeds();
QByteArrayList indexSeeds();
QByteArrayList bundleSeeds();
QByteArrayList messageSeeds();
QByteArrayList pictureSeeds();
QByteArrayList metadataSeeds();
QByteArrayList answerSeeds();

} // namespace pixkiln::fuzz
