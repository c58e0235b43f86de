#include "plan/codegen.h"

#include "core/base/text.h"
#include "plan/enginesource.h"
#include "plan/kernelcall.h"
#include "plan/params.h"
#include "plan/schedules/vectors.h"
#include "source/sourcetext.h"

// Generates the OpenCL that fuses a stage's functions into one kernel. The rest of the program consists of files from
// kernels/ and the plugins' sources. For exposure followed by vignette, the generated part is:
//
//     typedef struct { Picture out, in0; PkValues k0; pk0_Params k1; PkValues k2; pk1_Params k3; ... } PkStage;
//     PK_INLINE Pixel pk_finish(PkStage stage, Pixel made, int x, int y)
//     {
//         const Pixel v0 = pk_to_linear(pk_load(stage.in0, x, y), pk_place(...), stage.k0);
//         const Pixel v1 = pk0_exposure(v0, pk_place(...), stage.k1);
//         const Pixel v2 = pk_from_linear(v1, pk_place(...), stage.k2);
//         const Pixel v3 = pk1_vignette(v2, pk_place(...), stage.k3);
//         return v3;
//     }

namespace pixkiln {
namespace {

/// Each function's constants are preceded by three values: its scale, and its reach in x and y.
constexpr size_t functionHeader = 3;

/// One source file of one plugin.
struct Unit {
    FilterPtr filter;
    QString file;
    QStringList functions;
    bool unrolls = false;            ///< Whether its loops run over an area function's taps, and so should be unrolled.
    const Pass *inVectors = nullptr; ///< If set, the unit is only the vector form of this pass's function.
};

QString prefixOf(qsizetype unit)
{
    return QString("pk%1_").arg(unit);
}

/// A placeholder that assemble() replaces with a #line directive. Errors in the generated call are then reported at the
/// function's definition, which is where a wrong signature has to be fixed.
QString lineMark(const QString &function)
{
    return '@' + function + "@\n";
}

bool hasFunction(const Node &node)
{
    return !node.function.name.isEmpty();
}

/// A fixed reach is compiled into the program, so that each sample's offset is a constant too.
QString reachOf(const Node &node, const QString &number)
{
    if (node.function.fixedReach)
        return QString("%1, %2").arg(node.reach().width()).arg(node.reach().height());
    return QString("stage.across%1, stage.down%1").arg(number);
}

Result<QString> assemble(QString glue, const QList<Unit> &units, bool cpu, const QStringList &includes,
                         const QString &schedule)
{
    QString text = QString("#define PK_CPU %1\n").arg(cpu);
    text += engineSource("pixkiln.cl");
    for (const QString &file : QStringList{"picture.cl", "convert.cl", "blend.cl", "mask.cl"} + includes)
        text += engineSource("engine/" + file);
    for (qsizetype i = 0; i < units.size(); ++i) {
        const Filter &filter = *units[i].filter;
        PK_TRY(source, units[i].inVectors ? vectorSourceOf(filter, *units[i].inVectors).value_or(QString())
                                          : pluginSource({units[i].file}, filter.files, filter.folderName));
        const PrivateSource unit =
            makePrivate("#line 1 \"plugin.json\"\n" + paramsDeclaration(filter) + source, prefixOf(i));
        text += QString("#undef PK_UNROLL\n#define PK_UNROLL %1\n").arg(units[i].unrolls ? "PK_UNROLL_FULLY" : "")
                + unit.text;
        for (const QString &function : units[i].functions) {
            if (!unit.functions.contains(function)) {
                return fail(Error::Kind::Compile,
                            filter.folderName + '/' + units[i].file + ": "
                                + Text::tr("plugin.json names an %1")
                                      .arg(unknownName(Text::tr("function"), function, unit.functions.keys())));
            }
            glue.replace(lineMark(prefixOf(i) + function), unit.functions[function]);
        }
    }
    return text + "#line 1 \"stage\"\n" + glue + engineSource("engine/stage.cl")
           + engineSource("schedules/" + schedule + ".cl");
}

class Writer
{
public:
    Writer(const Plan &plan, StageId id)
        : m_plan(plan), m_id(id), m_stage(plan.stages[id]), m_schedule(*plan.head(id).schedule())
    {
    }

    Program program()
    {
        writePictures();
        for (qsizetype i = 0; i < std::ssize(m_stage.nodes); ++i)
            writeNode(m_plan.graph[m_stage.nodes[i]], QString::number(i), i == 0 && m_schedule.makesPixel);
        const QString glue =
            defines() + "typedef struct {\n" + m_members + "} PkStage;\n"
            + "PK_INLINE PkStage pk_stage(PK_ARGUMENTS)\n{\n    PkStage stage;\n"
            + "    const Picture pk_nothing = pk_picture((global const uchar *)constants, (int8)(1), PK_BITS8);\n"
            + m_setUp + "    return stage;\n}\n" + m_forSchedule
            + "PK_INLINE Pixel pk_finish(PkStage stage, Pixel made, int x, int y)\n{\n" + m_finish
            + QString("    return v%1;\n}\n").arg(m_stage.nodes.size() - 1);
        const bool cpu = m_plan.options.forCpu;
        const QString schedule = m_schedule.file;
        QString key = (cpu ? "cpu " : "gpu ") + schedule + glue;
        for (const Unit &unit : m_units)
            key += unit.filter->digest.toHex() + unit.file + QString::number(unit.unrolls);
        const QStringList includes = m_schedule.includes;
        return {key, {"pk_main"}, [=, units = m_units] { return assemble(glue, units, cpu, includes, schedule); }};
    }

private:
    QString defines() const
    {
        const Format in = m_stage.reads.empty() ? Format::Float : m_plan.graph[m_stage.reads.front()].format;
        // A CPU computes all four channels at once anyway, and would only have more programs to compile.
        const bool opaque =
            !m_plan.options.forCpu && !m_stage.reads.empty() && m_plan.graph[m_stage.reads.front()].opaque;
        const QList<std::pair<const char *, int>> ofStage{{"PK_IN", int(in)},
                                                          {"PK_OPAQUE", opaque},
                                                          {"PK_OUT", int(m_stage.format)},
                                                          {"PK_FUSED", int(m_stage.nodes.size()) - 1}};
        QString text;
        for (const auto &[name, value] : ofStage + m_schedule.defines)
            text += QString("#define %1 %2\n").arg(name).arg(value);
        return text + "#define PK_ARGUMENTS " + m_arguments + "\n#define PK_NAMES " + m_names
               + "\n#define PK_STAGE pk_stage(PK_NAMES)\n";
    }

    void writePictures()
    {
        m_arguments =
            "global uchar *restrict data, int8 view, int4 region, global const float *restrict constants, int own";
        m_names = "data, view, region, constants, own";
        m_members = m_stage.reads.empty() ? "    Picture out, in0;\n" : "    Picture out;\n";
        m_setUp = "    stage.out = stage.in0 = pk_picture(data, view, PK_OUT);\n";
        for (qsizetype i = 0; i < std::ssize(m_stage.reads); ++i) {
            const Format format = m_plan.graph[m_stage.reads[i]].format;
            m_arguments += QString(", global const uchar *restrict data%1, int8 view%1").arg(i);
            m_names += QString(", data%1, view%1").arg(i);
            m_members += QString("    Picture in%1;\n").arg(i);
            m_setUp += QString("    stage.in%1 = pk_picture(data%1, view%1, %2);\n").arg(i).arg(int(format));
        }
    }

    QString readName(NodeId id) const
    {
        return "stage.in" + QString::number(std::ranges::find(m_stage.reads, id) - m_stage.reads.begin());
    }

    QString prefixFor(const Function &function)
    {
        if (!function.filter)
            return {};
        auto unit = std::ranges::find_if(m_units, [&](const Unit &other) {
            return other.filter == function.filter && other.file == function.pass->source && !other.inVectors
                   && !function.isRewritten;
        });
        if (unit == m_units.end())
            unit = m_units.insert(m_units.end(), {.filter = function.filter,
                                                  .file = function.pass->source,
                                                  .inVectors = function.isRewritten ? function.pass : nullptr});
        unit->functions << function.name;
        unit->unrolls |= function.unrolls;
        return prefixOf(unit - m_units.begin());
    }

    void writeParams(const Node &node, const QString &prefix, const QString &number)
    {
        QStringList pictures;
        for (const Input &input : node.inputs)
            if (input.access == Input::Access::Picture)
                pictures << readName(input.node);
        const QString engineValues = pictures.isEmpty() ? "pk_values($0, pk_nothing)" : "pk_values($0, $1)";
        QString params = node.function.filter ? node.function.params : engineValues;
        for (qsizetype i = pictures.size(); i > 0; --i)
            params.replace('$' + QString::number(i), pictures[i - 1]);
        params.replace("$0", 'c' + number);
        const QString type = node.function.filter ? prefix + "Params" : "PkValues";
        m_members += QString("    %1 k%2; float scale%2; int across%2, down%2;\n").arg(type, number);
        m_setUp += QString("    global const float *c%2 = constants + own + %4;\n    const %1 k%2 = %3;\n"
                           "    stage.k%2 = k%2, stage.scale%2 = c%2[-3];\n"
                           "    stage.across%2 = as_int(c%2[-2]), stage.down%2 = as_int(c%2[-1]);\n")
                       .arg(type, number, params, QString::number(m_offset + functionHeader));
        m_offset += functionHeader + node.function.constants.size();
    }

    QString argument(const Input &input, const Node &reader, const QString &number) const
    {
        const bool isPacked = input.access == Input::Access::PackedPixel;
        if (m_plan.stageOf[input.node] == m_id) {
            const QString value =
                'v' + QString::number(std::ranges::find(m_stage.nodes, input.node) - m_stage.nodes.begin());
            return isPacked ? "pk_pack(" + value + ')' : value;
        }
        if (input.access == Input::Access::Area)
            return QString("pk_area(%1, x, y, %2)").arg(readName(input.node), reachOf(reader, number));
        return (isPacked                      ? "pk_load_packed("
                : reader.function.isRewritten ? "pk_load_pixels("
                                              : "pk_load(")
               + readName(input.node) + ", x, y)";
    }

    /// With `isMade`, the schedule computes the node's pixel and passes it in as `made`.
    void writeNode(const Node &node, const QString &number, bool isMade)
    {
        const QString value = "    const Pixel v" + number + " = ";
        if (isMade)
            m_finish += value + "made;\n";
        if (!hasFunction(node))
            return;
        const QString prefix = prefixFor(node.function), name = prefix + node.function.name;
        writeParams(node, prefix, number);
        QString arguments;
        for (const Input &input : node.inputs)
            if (input.access != Input::Access::Schedule && input.access != Input::Access::Picture)
                arguments += argument(input, node, number) + ", ";
        const QString call = QString("%1(%2%4(pk_place(stage.out, x, y, stage.scale%3)), stage.k%3);\n")
                                 .arg(name, arguments, number, node.function.isRewritten ? "pk_places" : "");
        const QString mark = node.function.filter ? lineMark(name) : QString();
        // If the schedule reads the input itself, as in a warp, the node's function returns the position to read.
        if (!isMade)
            m_finish += mark + value + call;
        else if (node.function.isRewritten)
            m_forSchedule =
                "PK_INLINE PkPixels pk_make(PkStage stage, int x, int y)\n{\n" + mark + "    return " + call + "}\n";
        else if (node.inputs.front().access == Input::Access::Schedule)
            m_forSchedule =
                "PK_INLINE Point pk_locate(PkStage stage, int x, int y)\n{\n" + mark + "    return " + call + "}\n";
    }

    const Plan &m_plan;
    StageId m_id;
    const Stage &m_stage;
    const Schedule &m_schedule;
    QList<Unit> m_units;
    size_t m_offset = 0;
    QString m_arguments, m_names, m_members, m_setUp, m_forSchedule, m_finish;
};

} // namespace

Program programFor(const Plan &plan, StageId stage)
{
    const Node &head = plan.head(stage);
    if (head.schedule())
        return Writer(plan, stage).program();
    if (const KernelCall *call = head.kernelCall())
        return {call->programKey(), call->kernel().functions, [call = *call] { return call.source(); }};
    return {};
}

Program forSlicedLaunches(Program program)
{
    program.source = [source = program.source] {
        return source().map([](const QString &text) { return engineSource("engine/slices.cl") + text; });
    };
    return program;
}

StageConstants constantsFor(const Plan &plan, StageId stage)
{
    const Schedule &schedule = *plan.head(stage).schedule();
    Constants values = schedule.table ? schedule.table() : schedule.constants;
    const int own = int(values.size());
    for (const NodeId id : plan.stages[stage].nodes) {
        const Node &node = plan.graph[id];
        if (!hasFunction(node))
            continue;
        const QSize reach = node.reach();
        values.insert(values.end(), {float(node.function.scale), intBits(reach.width()), intBits(reach.height())});
        values.insert(values.end(), node.function.constants.begin(), node.function.constants.end());
    }
    return {values, own};
}

} // namespace pixkiln
