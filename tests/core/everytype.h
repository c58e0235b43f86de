#pragma once

#include "core/plugin/manifest.h"
#include "plan/block.h"

namespace pixkiln::test {

/// JSON in which ' stands for ".
inline QString json(QString text)
{
    return text.replace('\'', '"');
}

/// A filter with a parameter of each type, named after it.
inline FilterPtr everyType()
{
    const QString manifest =
        json("{'format': 1, 'id': 'test.every', 'version': '1.2.0', 'name': 'Every', 'parameters': ["
             "{'id': 'count', 'type': 'int', 'min': -5, 'max': 50, 'default': 3},"
             "{'id': 'amount', 'type': 'float', 'min': -1000, 'max': 1000, 'default': 0.5},"
             "{'id': 'on', 'type': 'bool', 'default': false},"
             "{'id': 'choice', 'type': 'choice', 'choices': ['soft-edge', '3'], 'default': 'soft-edge'},"
             "{'id': 'color', 'type': 'color', 'default': '#000000'},"
             "{'id': 'point', 'type': 'point', 'default': [0, 0]},"
             "{'id': 'rect', 'type': 'rect', 'default': [0, 0, 1, 1]},"
             "{'id': 'angle', 'type': 'angle', 'default': 0},"
             "{'id': 'length', 'type': 'length', 'max': 100, 'default': 1},"
             "{'id': 'seed', 'type': 'seed'},"
             "{'id': 'curve', 'type': 'curve', 'default': [[0, 0], [1, 1]]},"
             "{'id': 'gradient', 'type': 'gradient', 'default': [[0, '#000000'], [1, '#ffffff']]},"
             "{'id': 'matrix', 'type': 'matrix', 'default': [[1, 0], [0, 1]]},"
             "{'id': 'image', 'type': 'image'},"
             "{'id': 'images', 'type': 'image-list'},"
             "{'id': 'lut', 'type': 'lut'}],"
             "'passes': [{'kind': 'block', 'block': 'box', 'radius': 1}]}");
    const Result<FilterPtr> filter = parsePlugin("every", {{"plugin.json", manifest}}, builtInBlocks());
    if (!filter)
        qFatal("%s", qPrintable(filter.error().message));
    return *filter;
}

} // namespace pixkiln::test
