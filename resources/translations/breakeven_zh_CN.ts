<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Askpass</name>
    <message>
        <source>Breakeven: ssh asks</source>
        <translation>Breakeven：ssh 询问</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>This goes to ssh alone, and is not stored.</source>
        <translation>它只交给 ssh，不会被保存。</translation>
    </message>
</context>
<context>
    <name>Core</name>
    <message>
        <source>
{table}
{passed} of {checks} checks passed.
</source>
        <translation>
{table}
{passed} 项检查通过，共 {checks} 项。
</translation>
    </message>
    <message>
        <source> (estimated)</source>
        <translation>（估计）</translation>
    </message>
    <message>
        <source> (not all epochs)</source>
        <translation>（未训练完所有轮）</translation>
    </message>
    <message>
        <source> (warm device)</source>
        <translation>（设备已启动）</translation>
    </message>
    <message>
        <source> ({slower_cores} of them slower)</source>
        <translation>（其中 {slower_cores} 个较慢）</translation>
    </message>
    <message>
        <source> and </source>
        <translation> 和 </translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source> with </source>
        <translation> + </translation>
    </message>
    <message>
        <source>&apos;gpu&apos; means {device}.</source>
        <translation>“gpu”指 {device}。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>, synthetic</source>
        <translation>，合成数据</translation>
    </message>
    <message>
        <source>--patch and --out name the same file.</source>
        <translation>--patch 和 --out 指向同一个文件。</translation>
    </message>
    <message>
        <source>--patch is for a script. For anything else, tune prints the settings to use.</source>
        <translation>--patch 只用于脚本。对于其他情况，tune 会打印应使用的设置。</translation>
    </message>
    <message>
        <source>--resume needs a map&apos;s file or id, as in: map M.json --resume --out M.json</source>
        <translation>--resume 需要对比图的文件或 id，例如：map M.json --resume --out M.json</translation>
    </message>
    <message>
        <source>12 MB</source>
        <translation>12 MB</translation>
    </message>
    <message>
        <source>12 or 13; the newest that suits the card if not given.</source>
        <translation>12 或 13；默认选适合显卡的最新版本。</translation>
    </message>
    <message>
        <source>170 MB</source>
        <translation>170 MB</translation>
    </message>
    <message>
        <source>31 MB</source>
        <translation>31 MB</translation>
    </message>
    <message>
        <source>32,767 or more</source>
        <translation>至少 32,767</translation>
    </message>
    <message>
        <source>95% interval {low:.0f} to {high:.0f}</source>
        <translation>95% 区间 {low:.0f} 至 {high:.0f}</translation>
    </message>
    <message>
        <source>95% interval {low:.1f} to {high:.1f}</source>
        <translation>95% 区间 {low:.1f} 至 {high:.1f}</translation>
    </message>
    <message>
        <source>95% interval {low:.2f} to {high:.2f}</source>
        <translation>95% 区间 {low:.2f} 至 {high:.2f}</translation>
    </message>
    <message>
        <source>; </source>
        <translation>；</translation>
    </message>
    <message>
        <source>A .csv table, a .png, .svg or .pdf chart, or an .html report.</source>
        <translation>.csv 表格，.png、.svg 或 .pdf 图表，或 .html 报告。</translation>
    </message>
    <message>
        <source>A .png, .svg or .pdf picture, an .html report, or a .csv of the figures.</source>
        <translation>.png、.svg 或 .pdf 图片，.html 报告，或 .csv 数据表。</translation>
    </message>
    <message>
        <source>A batch size of {batch} is assumed, since none could be read from {file}. Name yours with --batch.</source>
        <translation>无法从 {file} 读出批量大小，因此假定为 {batch}。请用 --batch 指定。</translation>
    </message>
    <message>
        <source>A built-in lesson&apos;s number, or a lesson file.</source>
        <translation>内置课程的编号，或课程文件。</translation>
    </message>
    <message>
        <source>A built-in text of {pieces:#piece}</source>
        <translation>内置文本，共 {pieces:count} 段</translation>
    </message>
    <message>
        <source>A command is needed, such as run or devices. --help lists them.</source>
        <translation>需要一个命令，如 run 或 devices。用 --help 可列出所有命令。</translation>
    </message>
    <message>
        <source>A device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>A further visit to batch {batch} and width {width} failed, so that cell has only its earlier ones. {cause}</source>
        <translation>对批量 {batch}、宽度 {width} 的再次测量失败，因此这一格只保留之前的测量。{cause}</translation>
    </message>
    <message>
        <source>A fused optimizer (optimizer=fused) is most likely to help.</source>
        <translation>融合优化器（optimizer=fused）最可能有帮助。</translation>
    </message>
    <message>
        <source>A larger batch or a wider model spreads that cost.</source>
        <translation>增大批量或加宽模型可以摊薄这项开销。</translation>
    </message>
    <message>
        <source>A larger batch spreads that cost, and a fused optimizer (optimizer=fused) cuts it.</source>
        <translation>增大批量可以摊薄这项开销，融合优化器（optimizer=fused）则能减少它。</translation>
    </message>
    <message>
        <source>A lesson needs 1 to 20 races.</source>
        <translation>课程需要 1 到 20 场比赛。</translation>
    </message>
    <message>
        <source>A lesson needs 1 to {limit} contenders.</source>
        <translation>课程需要 1 到 {limit} 位选手。</translation>
    </message>
    <message>
        <source>A lesson runs on this computer, and so cannot name {device}.</source>
        <translation>课程在本机上运行，因此不能指定 {device}。</translation>
    </message>
    <message>
        <source>A map needs at least one batch size and one width.</source>
        <translation>对比图至少需要一个批量大小和一个宽度。</translation>
    </message>
    <message>
        <source>A patch cannot hold a contender&apos;s keys.</source>
        <translation>补丁无法包含选手的设置项。</translation>
    </message>
    <message>
        <source>A question of the kind best-move needs one race, without repeats.</source>
        <translation>best-move 类型的问题只能有一场比赛，且不能重复。</translation>
    </message>
    <message>
        <source>A question of the kind soonest needs one contender, and two or more races of one workload.</source>
        <translation>soonest 类问题需要一位选手，以及同一模型类型的至少两场比赛。</translation>
    </message>
    <message>
        <source>A question of the kind {kind} needs two contenders.</source>
        <translation>{kind} 类型的问题需要两位选手。</translation>
    </message>
    <message>
        <source>A quotation mark in {command:quoted} is not closed.</source>
        <translation>{command:quoted} 中有一个引号没有闭合。</translation>
    </message>
    <message>
        <source>A race takes at most {limit} contenders, not {contenders}.</source>
        <translation>一场比赛最多 {limit} 位选手，而现在有 {contenders} 位。</translation>
    </message>
    <message>
        <source>A record has more than 1,000 keys.</source>
        <translation>某条记录的键超过 1,000 个。</translation>
    </message>
    <message>
        <source>A result or map.</source>
        <translation>结果或对比图。</translation>
    </message>
    <message>
        <source>A resumed map keeps its settings; only --data, --encoding, --budget and --out may be given.</source>
        <translation>继续绘制的对比图沿用原有设置；只能指定 --data、--encoding、--budget 和 --out。</translation>
    </message>
    <message>
        <source>A sample is not the same each time, as with random augmentation.</source>
        <translation>样本并非每次都相同，例如使用了随机数据增强。</translation>
    </message>
    <message>
        <source>A script is tuned in one process. Name one device.</source>
        <translation>脚本在单个进程中调优。请只指定一个设备。</translation>
    </message>
    <message>
        <source>A script races on one device at a time, not on {spec}. If it is written for torchrun, add parallel=ddp.</source>
        <translation>脚本一次只能在一个设备上比赛，不能用 {spec}。如果它是为 torchrun 编写的，请加上 parallel=ddp。</translation>
    </message>
    <message>
        <source>A script runs in its project&apos;s folder on {host}. Name that, as in folder=~/project.</source>
        <translation>脚本在 {host} 上它的项目文件夹中运行。请指定该文件夹，例如 folder=~/project。</translation>
    </message>
    <message>
        <source>A sequence of rows</source>
        <translation>按行组成序列</translation>
    </message>
    <message>
        <source>A set of {count:count} built-in digits</source>
        <translation>含 {count:count} 个内置数字的数据集</translation>
    </message>
    <message>
        <source>A set of {inputs:#random input}</source>
        <translation>{inputs:count} 个随机输入</translation>
    </message>
    <message>
        <source>A short pass after the race, which waits for the device after each phase.</source>
        <translation>比赛后的一次简短测量，每个阶段结束后都等待设备完成。</translation>
    </message>
    <message>
        <source>A step of the smallest model on one sample: what handing over the operations costs.</source>
        <translation>最小的模型在单个样本上走一步的用时，即下发算子的开销。</translation>
    </message>
    <message>
        <source>A step took {later:seconds} just after the race, and {raced:seconds} in it. The script changes its pace, so the time of the whole job may be wrong. Measure longer.</source>
        <translation>比赛刚结束后一步用时 {later:seconds}，比赛中是 {raced:seconds}。脚本的速度会变化，因此整个任务的用时可能不准。请测量更长时间。</translation>
    </message>
    <message>
        <source>A step took {measured:seconds} while its energy was measured, and {raced:seconds} in the race.</source>
        <translation>测量能耗时每步用时 {measured:seconds}，而比赛中是 {raced:seconds}。</translation>
    </message>
    <message>
        <source>A step took {profiled:seconds} while its phases were measured, and {raced:seconds} in the race, so the split may not explain the verdict. Run again.</source>
        <translation>分阶段测量时每步用时 {profiled:seconds}，比赛中为 {raced:seconds}，因此各阶段的占比未必能解释结论。请重新运行。</translation>
    </message>
    <message>
        <source>A table of {columns} columns separated by {separator}, with a header.</source>
        <translation>表格共 {columns} 列，以{separator}分隔，带有表头。</translation>
    </message>
    <message>
        <source>A table of {columns} columns separated by {separator}, without a header.</source>
        <translation>表格共 {columns} 列，以{separator}分隔，没有表头。</translation>
    </message>
    <message>
        <source>A verdict would take about {time:seconds} on this computer, too long for a lesson.</source>
        <translation>在本机上得出结论需要约 {time:seconds}，对一节课来说太久了。</translation>
    </message>
    <message>
        <source>Above idle</source>
        <translation>扣除空闲能耗后</translation>
    </message>
    <message>
        <source>Accept NVIDIA&apos;s terms, so that a computer with such a card gets the build with CUDA.</source>
        <translation>接受 NVIDIA 的条款，以便在装有 NVIDIA 显卡的电脑上安装带 CUDA 的版本。</translation>
    </message>
    <message>
        <source>Accept NVIDIA&apos;s terms, which the command names.</source>
        <translation>接受 NVIDIA 的条款；命令会给出条款地址。</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Adam</source>
        <translation>Adam</translation>
    </message>
    <message>
        <source>Adam is assumed, since no optimizer for this model could be read from {file}. Name yours in the file, or with --algorithm.</source>
        <translation>无法从 {file} 读出此模型的优化器，因此假定为 Adam。请在文件中或用 --algorithm 指定。</translation>
    </message>
    <message>
        <source>Add NVIDIA&apos;s CUDA libraries to this package, or remove them.</source>
        <translation>为此安装包添加或移除 NVIDIA 的 CUDA 库。</translation>
    </message>
    <message>
        <source>Adds joules per epoch, where this computer has a meter. It takes about 20 seconds more for each contender.</source>
        <translation>如果本机有功耗传感器，就加测每轮消耗的焦耳数。每位选手大约多用 20 秒。</translation>
    </message>
    <message>
        <source>After the same samples, the loss was {loss:figure} in place of {before:figure}.</source>
        <translation>看过同样多的样本后，损失是 {loss:figure}，原来是 {before:figure}。</translation>
    </message>
    <message>
        <source>After {contender} failed, it may have compiled its kernels again on the clock. Run again without that one.</source>
        <translation>{contender} 失败后，该选手可能在计时期间重新编译了内核。请去掉失败的选手后重新运行。</translation>
    </message>
    <message>
        <source>Against the first</source>
        <translation>与首位选手相比</translation>
    </message>
    <message>
        <source>Algorithm</source>
        <translation>优化算法</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All have the same settings.</source>
        <translation>各场比赛的设置相同。</translation>
    </message>
    <message>
        <source>Allotted cores</source>
        <translation>分配的核心</translation>
    </message>
    <message>
        <source>Allows only cuDNN algorithms that repeat bit for bit.</source>
        <translation>只允许结果可逐位复现的 cuDNN 算法。</translation>
    </message>
    <message>
        <source>Also keep the model&apos;s answers at ten moments, for a replay in the window.</source>
        <translation>同时保存模型在十个时刻的输出，供窗口回放。</translation>
    </message>
    <message>
        <source>Also write the experiment as a stand-alone PyTorch script.</source>
        <translation>同时把实验写成独立的 PyTorch 脚本。</translation>
    </message>
    <message>
        <source>An OpenCL driver is broken (error {error}).</source>
        <translation>某个 OpenCL 驱动有故障（错误 {error}）。</translation>
    </message>
    <message>
        <source>An earlier race gave no answer, so the lead may change sooner than at the first clear win.</source>
        <translation>前面有一场比赛没有得出答案，因此反超可能早于第一次明确获胜。</translation>
    </message>
    <message>
        <source>An experiment, result or map to start from: a file, or an id in the library.</source>
        <translation>作为起点的实验、结果或对比图：一个文件，或记录库中的 id。</translation>
    </message>
    <message>
        <source>Another Breakeven is adding or removing CUDA. Wait for it.</source>
        <translation>另一个 Breakeven 正在添加或移除 CUDA。请等它完成。</translation>
    </message>
    <message>
        <source>Another Breakeven is setting up or removing PyTorch. Wait until it is done.</source>
        <translation>另一个 Breakeven 正在安装或移除 PyTorch。请等它完成。</translation>
    </message>
    <message>
        <source>Another move did more for the same part.</source>
        <translation>另一项改动对同一部分的效果更好。</translation>
    </message>
    <message>
        <source>Another race ran at the same time, so the timings of both suffer.</source>
        <translation>同时还有另一场比赛在运行，两边的计时都受到影响。</translation>
    </message>
    <message>
        <source>Answer: {answer}. {surprise}</source>
        <translation>答案：{answer}。{surprise}</translation>
    </message>
    <message>
        <source>Apple&apos;s GPU (MPS) is not available. It needs macOS 14 or later, and many virtual machines lack it.</source>
        <translation>Apple 的 GPU（MPS）不可用。它需要 macOS 14 或更高版本，而且许多虚拟机没有。</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>As fast as it gets</source>
        <translation>极速</translation>
    </message>
    <message>
        <source>As it is</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>As tutorials write it</source>
        <translation>教程写法</translation>
    </message>
    <message>
        <source>Asking conda-forge for the packages</source>
        <translation>正在向 conda-forge 查询软件包</translation>
    </message>
    <message>
        <source>Assumed: {settings:and}.</source>
        <translation>以下为假定值：{settings:and}。</translation>
    </message>
    <message>
        <source>At batch {batch} and width {width}: {cause} Cells that failed: {failed} of {cells}.</source>
        <translation>批量 {batch}、宽度 {width} 时：{cause} 失败 {failed} 格，共 {cells} 格。</translation>
    </message>
    <message>
        <source>At most {limit} devices can train together.</source>
        <translation>最多只能有 {limit} 个设备一起训练。</translation>
    </message>
    <message>
        <source>Augment</source>
        <translation>数据增强</translation>
    </message>
    <message>
        <source>Autoencoder</source>
        <translation>自编码器</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>BLAS {blas}</source>
        <translation>BLAS {blas}</translation>
    </message>
    <message>
        <source>BREAKEVEN_ENGINE must be process or thread, not {text:quoted}.</source>
        <translation>BREAKEVEN_ENGINE 必须是 process 或 thread，而不是 {text:quoted}。</translation>
    </message>
    <message>
        <source>BREAKEVEN_LANGUAGE must be en or zh_CN, not {text:quoted}.</source>
        <translation>BREAKEVEN_LANGUAGE 必须是 en 或 zh_CN，不能是 {text:quoted}。</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向传播</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批量</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批量大小</translation>
    </message>
    <message>
        <source>Batch sizes, as 32,256,1024.</source>
        <translation>批量大小，如 32,256,1024。</translation>
    </message>
    <message>
        <source>Between devices</source>
        <translation>设备间通信</translation>
    </message>
    <message>
        <source>Billions of arithmetic operations a second that the training reached.</source>
        <translation>训练实际达到的运算速率，单位为每秒十亿次浮点运算。</translation>
    </message>
    <message>
        <source>Binary cross-entropy</source>
        <translation>二元交叉熵</translation>
    </message>
    <message>
        <source>Both {one} and {other} could be the labels of {data}. Move one of them away.</source>
        <translation>{one} 和 {other} 都可能是 {data} 的标签。请移走其中一个。</translation>
    </message>
    <message>
        <source>Breakeven comes with no script {script:quoted}.</source>
        <translation>Breakeven 没有自带脚本 {script:quoted}。</translation>
    </message>
    <message>
        <source>Breakeven has set up no PyTorch. &apos;breakeven-cli pytorch add&apos; downloads some hundred MB. For an NVIDIA card add --accept-terms, which downloads about 3 GB under the terms at {cuda_terms} and {cudnn_terms}.</source>
        <translation>Breakeven 还没有安装 PyTorch。“breakeven-cli pytorch add”会下载几百 MB。使用 NVIDIA 显卡时请加上 --accept-terms，这会按照 {cuda_terms} 和 {cudnn_terms} 的条款下载约 3 GB。</translation>
    </message>
    <message>
        <source>Breakeven {version}</source>
        <translation>Breakeven {version}</translation>
    </message>
    <message>
        <source>Breakeven {version} self-test</source>
        <translation>Breakeven {version} 自检</translation>
    </message>
    <message>
        <source>Breakeven: is training faster on the CPU or the GPU, from which size on, and why?</source>
        <translation>Breakeven：训练用 CPU 快还是 GPU 快？从多大规模开始？为什么？</translation>
    </message>
    <message>
        <source>CIFAR&apos;s binary records, from {files:#file}.</source>
        <translation>CIFAR 的二进制记录，来自 {files:count} 个文件。</translation>
    </message>
    <message>
        <source>CIFAR-10 is by Alex Krizhevsky, Vinod Nair and Geoffrey Hinton.</source>
        <translation>CIFAR-10 的作者是 Alex Krizhevsky、Vinod Nair 和 Geoffrey Hinton。</translation>
    </message>
    <message>
        <source>CNN</source>
        <translation>卷积神经网络</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>CPU threads for arithmetic.</source>
        <translation>用于运算的 CPU 线程数。</translation>
    </message>
    <message>
        <source>CUDA is added, in {folder}.</source>
        <translation>已添加 CUDA，位于 {folder}。</translation>
    </message>
    <message>
        <source>CUDA is added. The devices command lists the cards that it can use.</source>
        <translation>已添加 CUDA。devices 命令可列出它能使用的显卡。</translation>
    </message>
    <message>
        <source>CUDA is not added.</source>
        <translation>尚未添加 CUDA。</translation>
    </message>
    <message>
        <source>CUDA {version} is a download of {size:bytes}, under NVIDIA&apos;s terms at {cuda_terms} and {cudnn_terms}. If you accept them, add --accept-terms.</source>
        <translation>CUDA {version} 需要下载 {size:bytes}，适用 NVIDIA 的条款，见 {cuda_terms} 和 {cudnn_terms}。如果接受，请加上 --accept-terms。</translation>
    </message>
    <message>
        <source>Cannot create the folder {folder}: {cause}.</source>
        <translation>无法创建文件夹 {folder}：{cause}。</translation>
    </message>
    <message>
        <source>Cannot read {file}: {cause}.</source>
        <translation>无法读取 {file}：{cause}。</translation>
    </message>
    <message>
        <source>Cannot read {path}: it is a folder, not a file.</source>
        <translation>无法读取 {path}：它是文件夹，不是文件。</translation>
    </message>
    <message>
        <source>Cannot write the output: {cause}.</source>
        <translation>无法写入输出：{cause}。</translation>
    </message>
    <message>
        <source>Cannot write {file}: {cause}. Choose another place.</source>
        <translation>无法写入 {file}：{cause}。请换个位置。</translation>
    </message>
    <message>
        <source>Cannot write {path}: another program has it open. Close it there and try again, or choose another name.</source>
        <translation>无法写入 {path}：另一个程序打开了它。请在那个程序中关闭后重试，或换个名称。</translation>
    </message>
    <message>
        <source>Cells won: {wins} by {contender}, {losses} by {rival}. Too close to call: {open}.</source>
        <translation>{contender} 赢 {wins} 格，{rival} 赢 {losses} 格，{open} 格难分胜负。</translation>
    </message>
    <message>
        <source>Change that size.</source>
        <translation>请改变这个大小。</translation>
    </message>
    <message>
        <source>Changed: {settings:*; }.</source>
        <translation>改动了：{settings:*；}。</translation>
    </message>
    <message>
        <source>Changes what is learned</source>
        <translation>会改变学习结果</translation>
    </message>
    <message>
        <source>Changing how it computes</source>
        <translation>改变计算的方式</translation>
    </message>
    <message>
        <source>Changing how it gets its data</source>
        <translation>改变获取数据的方式</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Check each device, and print a report for a bug report.</source>
        <translation>检查每个设备，并输出可用于反馈问题的报告。</translation>
    </message>
    <message>
        <source>Checking {contender} without dropout</source>
        <translation>正在核对 {contender}（已关闭 Dropout）</translation>
    </message>
    <message>
        <source>Choose a folder with results saved as JSON.</source>
        <translation>请选择存有 JSON 结果文件的文件夹。</translation>
    </message>
    <message>
        <source>Choose the model&apos;s file, or an installed model.</source>
        <translation>请选择模型文件，或一个已安装的模型。</translation>
    </message>
    <message>
        <source>Choose {known:or}.</source>
        <translation>请选择 {known:or}。</translation>
    </message>
    <message>
        <source>Classes: {classes}.</source>
        <translation>类别：{classes}。</translation>
    </message>
    <message>
        <source>Column 1 is an index, and was left out.</source>
        <translation>第 1 列是序号，已略去。</translation>
    </message>
    <message>
        <source>Column {column} ({header:quoted}) holds the labels.</source>
        <translation>第 {column} 列（{header:quoted}）是标签列。</translation>
    </message>
    <message>
        <source>Column {column} ({header:quoted}) was left out.</source>
        <translation>第 {column} 列（{header:quoted}）已略去。</translation>
    </message>
    <message>
        <source>Column {column} ({name:quoted}) holds out {rows:#row} for testing.</source>
        <translation>第 {column} 列（{name:quoted}）把 {rows:count} 行留作测试集。</translation>
    </message>
    <message>
        <source>Column {column} holds all of a row&apos;s pixels in one cell.</source>
        <translation>第 {column} 列的一个单元格中存放着整行的像素。</translation>
    </message>
    <message>
        <source>Column {column} was taken for the labels.</source>
        <translation>已把第 {column} 列当作标签列。</translation>
    </message>
    <message>
        <source>Columns {first} to {last} hold the labels, with a 1 for the class.</source>
        <translation>第 {first} 到 {last} 列是独热标签，所属类别为 1。</translation>
    </message>
    <message>
        <source>Comparison of {results:#result}</source>
        <translation>{results:count} 份结果的比较</translation>
    </message>
    <message>
        <source>Computer</source>
        <translation>电脑</translation>
    </message>
    <message>
        <source>Computing the CPU&apos;s first losses, to check against</source>
        <translation>正在计算 CPU 最初几步的损失，用于核对</translation>
    </message>
    <message>
        <source>Confirming: trial {trial} of {trials}</source>
        <translation>正在确认：第 {trial} 次试验，共 {trials} 次</translation>
    </message>
    <message>
        <source>Connecting to {host}</source>
        <translation>正在连接 {host}</translation>
    </message>
    <message>
        <source>Contender</source>
        <translation>选手</translation>
    </message>
    <message>
        <source>Contender {spec:quoted}: {cause}</source>
        <translation>选手 {spec:quoted}：{cause}</translation>
    </message>
    <message>
        <source>Contenders ({contenders:and} only in some)</source>
        <translation>选手（{contenders:and} 只参加了部分比赛）</translation>
    </message>
    <message>
        <source>Contenders run</source>
        <translation>选手的运行方式</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Cores&apos; limit</source>
        <translation>核心上限</translation>
    </message>
    <message>
        <source>Could not download {file}: {causes:*; }. Try again, or open a local file or folder with the data.</source>
        <translation>无法下载 {file}：{causes:*；}。请重试，或打开存有该数据的本地文件或文件夹。</translation>
    </message>
    <message>
        <source>Could not download {file}: {cause}. What has arrived is kept, so try again.</source>
        <translation>无法下载 {file}：{cause}。已下载的部分会保留，请重试。</translation>
    </message>
    <message>
        <source>Created (UTC)</source>
        <translation>创建时间（UTC）</translation>
    </message>
    <message>
        <source>Cross-entropy</source>
        <translation>交叉熵</translation>
    </message>
    <message>
        <source>DDP</source>
        <translation>DDP</translation>
    </message>
    <message>
        <source>DDP was left out, because it needs a Python with PyTorch.</source>
        <translation>DDP 被略去了，因为它需要带 PyTorch 的 Python。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Data kept on</source>
        <translation>数据存放位置</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Devices of several computers train together only with parallel=ddp.</source>
        <translation>多台电脑的设备只能通过 parallel=ddp 一起训练。</translation>
    </message>
    <message>
        <source>Devices that train together must be of one kind, as in cuda:0+cuda:1.</source>
        <translation>一起训练的设备必须是同一类，如 cuda:0+cuda:1。</translation>
    </message>
    <message>
        <source>Did you mean &apos;{nearest}&apos;?</source>
        <translation>是不是想写“{nearest}”？</translation>
    </message>
    <message>
        <source>Differs from the rest</source>
        <translation>与其余结果的差异</translation>
    </message>
    <message>
        <source>DirectML has no fused optimizer</source>
        <translation>DirectML 没有融合优化器</translation>
    </message>
    <message>
        <source>DirectML needs Windows, and a Python with torch-directml.</source>
        <translation>DirectML 需要 Windows，以及装有 torch-directml 的 Python。</translation>
    </message>
    <message>
        <source>DirectML needs a Python with torch-directml; the list of devices says how to install it.</source>
        <translation>DirectML 需要装有 torch-directml 的 Python；安装方法见设备列表。</translation>
    </message>
    <message>
        <source>Downloading {file}</source>
        <translation>正在下载 {file}</translation>
    </message>
    <message>
        <source>Downloading: {done:bytes} of {total:bytes}</source>
        <translation>正在下载：{done:bytes} / {total:bytes}</translation>
    </message>
    <message>
        <source>Draw a saved result or map.</source>
        <translation>为已保存的结果或对比图绘图。</translation>
    </message>
    <message>
        <source>Drawing the digits</source>
        <translation>正在绘制数字</translation>
    </message>
    <message>
        <source>Drift: the last rounds took {share:percent} less time than the first.</source>
        <translation>漂移：最后几个计时段的用时比最初几个少 {share:percent}。</translation>
    </message>
    <message>
        <source>Drift: the last rounds took {share:percent} longer than the first. Check for heat and other programs, and try recipe=tuned, which rules out denormal numbers.</source>
        <translation>漂移：最后几个计时段的用时比最初几个多 {share:percent}。请检查是否过热，或有其他程序在运行；也可以试试 recipe=tuned，它能排除非规格化浮点数的影响。</translation>
    </message>
    <message>
        <source>Drift: the last rounds took {share:percent} longer than the first. Check for heat and other programs.</source>
        <translation>漂移：最后几个计时段的用时比最初几个多 {share:percent}。请检查是否过热，或有其他程序在运行。</translation>
    </message>
    <message>
        <source>EMNIST stores its images on their side, so they were set upright.</source>
        <translation>EMNIST 的图像是转置存放的，已将其转正。</translation>
    </message>
    <message>
        <source>Each computer stands with its fastest contender. Only those of one result took turns.</source>
        <translation>每台电脑以其最快的选手参加排名。只有同一结果中的电脑是轮流运行的。</translation>
    </message>
    <message>
        <source>Each computer stands with its fastest contender. They did not take turns, so there is no interval.</source>
        <translation>每台电脑取其最快的选手。它们没有轮流运行，所以没有区间。</translation>
    </message>
    <message>
        <source>Each pixel&apos;s red, green and blue stand side by side.</source>
        <translation>每个像素的红、绿、蓝三个值相邻存放。</translation>
    </message>
    <message>
        <source>Ends the training after about this many seconds in all. An epoch that was not finished is estimated.</source>
        <translation>总共训练大约这么多秒后结束。未完成的一轮，其用时为估计值。</translation>
    </message>
    <message>
        <source>Energy is measured only on this computer.</source>
        <translation>能耗只在本机上测量。</translation>
    </message>
    <message>
        <source>Energy per epoch</source>
        <translation>每轮能耗</translation>
    </message>
    <message>
        <source>Energy was not measured: this computer has no meter that can be read without administrator rights.</source>
        <translation>未测量能耗：本机没有普通用户权限可读取的功耗传感器。</translation>
    </message>
    <message>
        <source>Energy was not measured: {meters:and} did not update often enough.</source>
        <translation>未测量能耗：{meters:and} 更新得不够频繁。</translation>
    </message>
    <message>
        <source>Engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>Epoch {epoch}: last loss {loss:.8f}, {time:seconds}</source>
        <translation>第 {epoch} 轮：最终损失 {loss:.8f}，{time:seconds}</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>训练轮数</translation>
    </message>
    <message>
        <source>Estimate who wins over a grid of batch sizes and widths.</source>
        <translation>在批量大小和宽度的网格上估计谁会获胜。</translation>
    </message>
    <message>
        <source>Every cell is estimated from sampled rounds.</source>
        <translation>每一格都是根据抽样计时段估计的。</translation>
    </message>
    <message>
        <source>Every pixel is 0 or 1, read as black and white.</source>
        <translation>像素都是 0 或 1，按黑白图像读取。</translation>
    </message>
    <message>
        <source>Exchange</source>
        <translation>交换</translation>
    </message>
    <message>
        <source>Exchanging</source>
        <translation>交换</translation>
    </message>
    <message>
        <source>Exchanging takes {share:percent} of each step.</source>
        <translation>交换占每步用时的 {share:percent}。</translation>
    </message>
    <message>
        <source>FAIL</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>Fashion-MNIST is by Han Xiao, Kashif Rasul and Roland Vollgraf (Zalando SE, MIT licence).</source>
        <translation>Fashion-MNIST 的作者是 Han Xiao、Kashif Rasul 和 Roland Vollgraf（Zalando SE，MIT 许可证）。</translation>
    </message>
    <message>
        <source>Faster single (tf32)</source>
        <translation>快速单精度（tf32）</translation>
    </message>
    <message>
        <source>Fetching data</source>
        <translation>取数据</translation>
    </message>
    <message>
        <source>Find what makes this training faster, and prove it.</source>
        <translation>找出能让这次训练更快的改动，并加以证实。</translation>
    </message>
    <message>
        <source>First race: {title}</source>
        <translation>第一场比赛：{title}</translation>
    </message>
    <message>
        <source>Fixed overhead</source>
        <translation>固定开销</translation>
    </message>
    <message>
        <source>Fixes the first weights and the order of the batches.</source>
        <translation>决定初始权重和各批量的顺序。</translation>
    </message>
    <message>
        <source>Flattened</source>
        <translation>展平</translation>
    </message>
    <message>
        <source>For a race: training (loss and time per epoch), loss, time, phases, learned, lines, lanes or page. For a map: map, batch, width, samples or page.</source>
        <translation>比赛可选：training（损失与每轮用时）、loss、time、phases、learned、lines、lanes 或 page。对比图可选：map、batch、width、samples 或 page。</translation>
    </message>
    <message>
        <source>For your own model. file is the function loss(output, inputs, targets) in its file.</source>
        <translation>用于你自己的模型。file 指模型文件中的函数 loss(output, inputs, targets)。</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向传播</translation>
    </message>
    <message>
        <source>Fresh trials did not confirm its gain.</source>
        <translation>新的试验没有证实它的提速。</translation>
    </message>
    <message>
        <source>From batch 65,536 on, MPS is known to compute a convolution&apos;s gradient wrongly. Use a smaller batch.</source>
        <translation>已知批量达到 65,536 时，MPS 会算错卷积的梯度。请减小批量。</translation>
    </message>
    <message>
        <source>From one process</source>
        <translation>用一个进程</translation>
    </message>
    <message>
        <source>From the computer&apos;s memory (host), every batch is built and copied. On the device, the whole set stays there.</source>
        <translation>放在主机内存（host）时，每个批量都要组装并复制；放在设备（device）上时，整个数据集常驻设备。</translation>
    </message>
    <message>
        <source>From the whole file</source>
        <translation>从整个文件抽取</translation>
    </message>
    <message>
        <source>Fused into one operation</source>
        <translation>融合成一个算子</translation>
    </message>
    <message>
        <source>GPU ({routes})</source>
        <translation>GPU（{routes}）</translation>
    </message>
    <message>
        <source>GPU{number}</source>
        <translation>GPU{number}</translation>
    </message>
    <message>
        <source>Go on measuring the map in FILE.</source>
        <translation>继续测量 FILE 中的对比图。</translation>
    </message>
    <message>
        <source>Grey as three colours</source>
        <translation>灰度复制为三通道</translation>
    </message>
    <message>
        <source>Half (fp16)</source>
        <translation>半精度（fp16）</translation>
    </message>
    <message>
        <source>Half precision (precision=fp16) is most likely to help.</source>
        <translation>半精度（precision=fp16）最可能有帮助。</translation>
    </message>
    <message>
        <source>Half, wide range (bf16)</source>
        <translation>宽范围半精度（bf16）</translation>
    </message>
    <message>
        <source>How large the model is: the units or channels in its first layer.</source>
        <translation>模型的大小：第一层的单元数或通道数。</translation>
    </message>
    <message>
        <source>How many of a file&apos;s samples to take, or of the built-in ones to make.</source>
        <translation>从文件中取用多少个样本，或生成多少个内置样本。</translation>
    </message>
    <message>
        <source>How many of those cores other programs kept busy during its rounds.</source>
        <translation>在它的各计时段中，其他程序占用了其中多少个核心。</translation>
    </message>
    <message>
        <source>How many samples the model sees in each training step.</source>
        <translation>每一步训练使用的样本数。</translation>
    </message>
    <message>
        <source>How many times the training goes through all the samples.</source>
        <translation>训练时遍历全部样本的次数。</translation>
    </message>
    <message>
        <source>How wrong the model still is. Equal losses show equal work.</source>
        <translation>模型还有多大误差。损失相同说明做的工作相同。</translation>
    </message>
    <message>
        <source>How your own model takes each batch. Automatic tries each way.</source>
        <translation>你自己的模型如何接收每个批量。“自动”会逐一尝试。</translation>
    </message>
    <message>
        <source>Huber</source>
        <translation>Huber</translation>
    </message>
    <message>
        <source>Huber loss</source>
        <translation>Huber 损失</translation>
    </message>
    <message>
        <source>Idle power changed from {before:figure} W to {after:figure} W around its energy pass, so other programs were at work.</source>
        <translation>能耗测量前后，空闲功率从 {before:figure} W 变为 {after:figure} W，说明有其他程序在工作。</translation>
    </message>
    <message>
        <source>If {file} holds the labels, save it as CSV, with a picture&apos;s name and its label in each row.</source>
        <translation>如果标签在 {file} 中，请把它存为 CSV，每行写一张图片的名称和标签。</translation>
    </message>
    <message>
        <source>Images cannot be scaled to the shape {shape:quoted}. Name one such as 3x32x32, or use the built-in data for random inputs.</source>
        <translation>图像无法缩放到形状 {shape:quoted}。请写成 3x32x32 这样的形状，或使用内置数据来生成随机输入。</translation>
    </message>
    <message>
        <source>Images from {file}, compressed with gzip.</source>
        <translation>图像来自 {file}（gzip 压缩）。</translation>
    </message>
    <message>
        <source>Images from {file}.</source>
        <translation>图像来自 {file}。</translation>
    </message>
    <message>
        <source>In a path, write / or \\ for each \.</source>
        <translation>路径中的每个 \ 请写成 / 或 \\。</translation>
    </message>
    <message>
        <source>In a short race</source>
        <translation>简短比赛中</translation>
    </message>
    <message>
        <source>In trial {trial}: {cause}</source>
        <translation>第 {trial} 次试验中：{cause}</translation>
    </message>
    <message>
        <source>In {pictures:#picture} only the transparency holds the drawing, so it was laid on black, with dark ink as white.</source>
        <translation>有 {pictures:count} 张图片的内容只存在于透明通道中，已把它们铺在黑底上，深色笔迹改为白色。</translation>
    </message>
    <message>
        <source>Inference</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>Input given as</source>
        <translation>输入方式</translation>
    </message>
    <message>
        <source>Input shape</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Intervals are for this run only. With three trials or more (--trials 5) they are for the next run.</source>
        <translation>区间只针对本次运行。做三次或更多试验（--trials 5）后，区间针对的是下一次运行。</translation>
    </message>
    <message>
        <source>It did {done} steps where {asked} were asked for.</source>
        <translation>实际运行了 {done} 步，而要求的是 {asked} 步。</translation>
    </message>
    <message>
        <source>It has format version {version}, from a newer Breakeven; this one reads up to version {newest}. Update Breakeven.</source>
        <translation>其格式版本为 {version}，来自更新的 Breakeven；当前程序最高只能读取版本 {newest}。请更新 Breakeven。</translation>
    </message>
    <message>
        <source>It has no &apos;format&apos; key, so it is no result or map.</source>
        <translation>其中没有“format”键，因此不是结果或对比图。</translation>
    </message>
    <message>
        <source>It has {files:#file} with the ending {ending}. Save the images in one of those forms.</source>
        <translation>其中有 {files:count} 个扩展名为 {ending} 的文件。请把图像存为上述格式之一。</translation>
    </message>
    <message>
        <source>It holds more losses than the limit of {limit:count}.</source>
        <translation>其中的损失值超过了 {limit:count} 个的上限。</translation>
    </message>
    <message>
        <source>It holds more values than the limit of 30 million numbers.</source>
        <translation>其中的值超过了 3000 万个数的上限。</translation>
    </message>
    <message>
        <source>It is a tie</source>
        <translation>双方持平</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>内容为空。</translation>
    </message>
    <message>
        <source>It is nested more than {limit} levels deep.</source>
        <translation>嵌套超过了 {limit} 层。</translation>
    </message>
    <message>
        <source>It is unclear whether {change} helped</source>
        <translation>改用{change}是否有帮助，尚不确定</translation>
    </message>
    <message>
        <source>It is unclear whether {contender} beats {rival} ({figures}). Measure longer.</source>
        <translation>尚不确定 {contender} 是否胜过 {rival}（{figures}）。请延长测量。</translation>
    </message>
    <message>
        <source>It is unclear whether {contender} is notably faster than {rival} ({figures}). Measure longer.</source>
        <translation>尚不确定 {contender} 是否明显快于 {rival}（{figures}）。请延长测量。</translation>
    </message>
    <message>
        <source>It is unclear whether {contender} is notably slower than {rival} ({figures}). Measure longer.</source>
        <translation>尚不确定 {contender} 是否明显慢于 {rival}（{figures}）。请延长测量。</translation>
    </message>
    <message>
        <source>It needs about {time:seconds}, more than the time budget leaves. Raise the budget.</source>
        <translation>需要约 {time:seconds}，超出了剩余的时间预算。请提高预算。</translation>
    </message>
    <message>
        <source>It starts {time:seconds} later, and pays after {epochs:#epoch}.</source>
        <translation>它的启动慢 {time:seconds}，{epochs:count} 轮之后才划算。</translation>
    </message>
    <message>
        <source>It starts {time:seconds} later, and pays after {steps:count} steps.</source>
        <translation>它的启动慢 {time:seconds}，{steps:count} 步之后才划算。</translation>
    </message>
    <message>
        <source>It then goes on to more training, which is not counted.</source>
        <translation>它之后还有别的训练，没有计入。</translation>
    </message>
    <message>
        <source>It was stopped before this was raced with the others.</source>
        <translation>尚未与其他改动一起测试就已停止。</translation>
    </message>
    <message>
        <source>Its Python is built for Intel, so Rosetta emulated the processor. Choose one built for Apple silicon.</source>
        <translation>它的 Python 是为 Intel 构建的，因此处理器由 Rosetta 模拟。请选择为 Apple 芯片构建的 Python。</translation>
    </message>
    <message>
        <source>Its convolutions ran in NNPACK, PyTorch&apos;s default here, which can be several times slower than this processor need be. recipe=tuned avoids it.</source>
        <translation>它的卷积由 NNPACK 执行，这是 PyTorch 在本机的默认做法，用时可能是此处理器实际所需的好几倍。用 recipe=tuned 可以避免。</translation>
    </message>
    <message>
        <source>Its energy was not measured: {cause}</source>
        <translation>未测量它的能耗：{cause}</translation>
    </message>
    <message>
        <source>Its first losses differ from those of the race by {percent:figure}%. It is not doing the same work.</source>
        <translation>它最初几步的损失与比赛中的相差 {percent:figure}%，做的不是同样的计算。</translation>
    </message>
    <message>
        <source>Its format is {format:quoted}, where &apos;{needed}&apos; is needed.</source>
        <translation>其格式为 {format:quoted}，而需要的是“{needed}”。</translation>
    </message>
    <message>
        <source>Its place in the script is not certain.</source>
        <translation>无法确定它在脚本中的位置。</translation>
    </message>
    <message>
        <source>Its place is in a file outside the folder that the script runs in.</source>
        <translation>要修改的文件不在脚本运行的文件夹内。</translation>
    </message>
    <message>
        <source>Its rounds lasted about {round:seconds}, too short to reach its pace: a step took {raced:seconds} in the race, and {afterwards:seconds} afterwards. Train more epochs.</source>
        <translation>它的每个计时段只有约 {round:seconds}，来不及达到正常速度：比赛中每步用时 {raced:seconds}，赛后为 {afterwards:seconds}。请多训练几轮。</translation>
    </message>
    <message>
        <source>Keep this move if it gains, although it changes what is learned.</source>
        <translation>如果这项改动能提速就保留，即使它会改变学到的结果。</translation>
    </message>
    <message>
        <source>Keeping the data on the device (data=device) is most likely to help.</source>
        <translation>把数据留在设备上（data=device）最可能有帮助。</translation>
    </message>
    <message>
        <source>Kept.</source>
        <translation>保留。</translation>
    </message>
    <message>
        <source>Kept: {moves:and}.</source>
        <translation>保留的改动：{moves:and}。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>结果名称</translation>
    </message>
    <message>
        <source>Labels from {file}.</source>
        <translation>标签来自 {file}。</translation>
    </message>
    <message>
        <source>Labels that differ only in letter case, spaces or Unicode form count as one class: {labels:and}.</source>
        <translation>仅大小写、空格或 Unicode 形式不同的标签算作同一类别：{labels:and}。</translation>
    </message>
    <message>
        <source>Last loss</source>
        <translation>最终损失</translation>
    </message>
    <message>
        <source>Launch command</source>
        <translation>启动命令</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Left out {masks:#mask}, since masks mark regions of other pictures and are no class.</source>
        <translation>略去了 {masks:count} 张掩码，因为掩码只标记其他图片中的区域，不是类别。</translation>
    </message>
    <message>
        <source>Left out {pictures:#other picture}, for which no table gives a label that is used.</source>
        <translation>略去了另外 {pictures:count} 张图片，没有表格为它们给出可用的标签。</translation>
    </message>
    <message>
        <source>Left out {pictures:#picture} in formats that are not read, such as {example}. Convert them to PNG to use them.</source>
        <translation>略去了 {pictures:count} 张无法读取其格式的图片，例如 {example}。要使用它们，请转换为 PNG。</translation>
    </message>
    <message>
        <source>Left out {pictures:#picture} that lay outside the set&apos;s folders.</source>
        <translation>略去了数据集文件夹之外的 {pictures:count} 张图片。</translation>
    </message>
    <message>
        <source>Left out {pictures:#test picture} of classes that no training picture has.</source>
        <translation>略去了 {pictures:count} 张测试图片，训练图片中没有它们的类别。</translation>
    </message>
    <message>
        <source>Left out {rows:#row} of {file} whose picture was not found, the first in line {line:count}: {name:quoted}.</source>
        <translation>略去了 {file} 中找不到图片的 {rows:count} 行，首次出现在第 {line:count} 行：{name:quoted}。</translation>
    </message>
    <message>
        <source>Left out {rows:#row} of {file} without a label, the first in line {line:count}.</source>
        <translation>略去了 {file} 中没有标签的 {rows:count} 行，首次出现在第 {line:count} 行。</translation>
    </message>
    <message>
        <source>Let a file run the model or script that it names, and log in to the computers that it names. That runs its code with your rights, in no sandbox.</source>
        <translation>允许文件运行它指定的模型或脚本，并登录它指定的电脑。这会以你的权限运行其代码，没有沙箱。</translation>
    </message>
    <message>
        <source>Lets cuDNN try its convolution algorithms for each new input size.</source>
        <translation>让 cuDNN 针对每种新的输入尺寸试用各种卷积算法。</translation>
    </message>
    <message>
        <source>LibTorch</source>
        <translation>LibTorch</translation>
    </message>
    <message>
        <source>LibTorch cannot use {card}: this build needs CUDA {needed}, and the driver supports {supported}. Update the driver.</source>
        <translation>LibTorch 无法使用 {card}：此版本需要 CUDA {needed}，而驱动只支持 {supported}。请更新驱动。</translation>
    </message>
    <message>
        <source>LibTorch has no device {device}.</source>
        <translation>LibTorch 没有设备 {device}。</translation>
    </message>
    <message>
        <source>LibTorch {version}</source>
        <translation>LibTorch {version}</translation>
    </message>
    <message>
        <source>LibTorch {version} ({blas})</source>
        <translation>LibTorch {version}（{blas}）</translation>
    </message>
    <message>
        <source>Library&apos;s rate</source>
        <translation>矩阵库速率</translation>
    </message>
    <message>
        <source>Line {line} only counts upwards, so it is the header.</source>
        <translation>第 {line} 行只是递增的序号，因此视为表头。</translation>
    </message>
    <message>
        <source>List the devices, and say why a GPU is missing.</source>
        <translation>列出设备，并说明为什么缺少 GPU。</translation>
    </message>
    <message>
        <source>List the lessons, or run one.</source>
        <translation>列出课程，或运行其中一课。</translation>
    </message>
    <message>
        <source>List the races and maps that were run, or save one.</source>
        <translation>列出运行过的比赛和对比图，或保存其中一条。</translation>
    </message>
    <message>
        <source>Loader workers</source>
        <translation>加载进程</translation>
    </message>
    <message>
        <source>Looking for a GPU failed: {cause}</source>
        <translation>查找 GPU 失败：{cause}</translation>
    </message>
    <message>
        <source>Looking for devices</source>
        <translation>正在查找设备</translation>
    </message>
    <message>
        <source>Looking for devices on {host}</source>
        <translation>正在查找 {host} 上的设备</translation>
    </message>
    <message>
        <source>Looking for what makes it faster…</source>
        <translation>正在寻找提速的办法…</translation>
    </message>
    <message>
        <source>Looking through {files:#file}</source>
        <translation>正在查看 {files:count} 个文件</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失函数</translation>
    </message>
    <message>
        <source>Low-power mode ({mode}) was on, which slows devices unevenly. Turn it off.</source>
        <translation>低功耗模式（{mode}）当时处于开启状态，各设备变慢的程度不一。请将其关闭。</translation>
    </message>
    <message>
        <source>Low-power mode was on, which slows devices unevenly. Turn it off.</source>
        <translation>低功耗模式当时处于开启状态，各设备变慢的程度不一。请将其关闭。</translation>
    </message>
    <message>
        <source>Low-power mode{mode} was on, which slows devices unevenly. Turn it off.</source>
        <translation>低功耗模式{mode}当时处于开启状态，各设备变慢的程度不一。请将其关闭。</translation>
    </message>
    <message>
        <source>MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges.</source>
        <translation>MNIST 的作者是 Yann LeCun、Corinna Cortes 和 Christopher Burges。</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>电脑</translation>
    </message>
    <message>
        <source>Machines: {machines:* · }</source>
        <translation>电脑：{machines:* · }</translation>
    </message>
    <message>
        <source>Mean absolute error</source>
        <translation>平均绝对误差</translation>
    </message>
    <message>
        <source>Mean squared error</source>
        <translation>均方误差</translation>
    </message>
    <message>
        <source>Measure energy</source>
        <translation>测量能耗</translation>
    </message>
    <message>
        <source>Measured apart</source>
        <translation>单独测量</translation>
    </message>
    <message>
        <source>Measuring idle power</source>
        <translation>正在测量空闲功率</translation>
    </message>
    <message>
        <source>Measuring the energy of {contender}</source>
        <translation>正在测量 {contender} 的能耗</translation>
    </message>
    <message>
        <source>Measuring where the time goes on {contender}</source>
        <translation>正在测量 {contender} 的时间花在哪里</translation>
    </message>
    <message>
        <source>Meeting the {sizes} input sizes for the first time cost an extra {costs:and}.</source>
        <translation>首次遇到这 {sizes} 种输入尺寸的额外用时：{costs:and}。</translation>
    </message>
    <message>
        <source>Meter</source>
        <translation>功耗传感器</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model width</source>
        <translation>模型宽度</translation>
    </message>
    <message>
        <source>Model widths, as 64,512.</source>
        <translation>模型宽度，如 64,512。</translation>
    </message>
    <message>
        <source>More samples or a wider model spread that cost.</source>
        <translation>增加样本或加宽模型可以摊薄这项开销。</translation>
    </message>
    <message>
        <source>More threads (threads={threads}) are most likely to help.</source>
        <translation>增加线程（threads={threads}）最可能有帮助。</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>My Python and PyTorch</source>
        <translation>我的 Python 和 PyTorch</translation>
    </message>
    <message>
        <source>My model…</source>
        <translation>我的模型…</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>No GPU can be used, so all CPU threads race one. The devices command says why.</source>
        <translation>没有可用的 GPU，所以让全部 CPU 线程与单线程比赛。devices 命令会说明原因。</translation>
    </message>
    <message>
        <source>No GPU can be used.</source>
        <translation>没有可用的 GPU。</translation>
    </message>
    <message>
        <source>No NVIDIA card here is waiting for CUDA. To choose all the same, give --version 12 or 13.</source>
        <translation>本机没有需要添加 CUDA 的 NVIDIA 显卡。如果仍要继续，请指定 --version 12 或 13。</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed.</source>
        <translation>未安装 NVIDIA 驱动。</translation>
    </message>
    <message>
        <source>No OpenCL driver offers a GPU. For an AMD or Intel GPU, install its maker&apos;s graphics driver.</source>
        <translation>没有任何 OpenCL 驱动提供 GPU。如果是 AMD 或 Intel 的 GPU，请安装厂商的显卡驱动。</translation>
    </message>
    <message>
        <source>No Python with PyTorch 2.4 or later was found on {host}. Name one with python=PATH.</source>
        <translation>在 {host} 上没有找到带 PyTorch 2.4 或更高版本的 Python。请用 python=PATH 指定一个。</translation>
    </message>
    <message>
        <source>No break-even was found in {judged} of {cells} cells</source>
        <translation>在有结论的 {judged} 格（共 {cells} 格）中未找到持平点</translation>
    </message>
    <message>
        <source>No cell has a verdict on {contender}.</source>
        <translation>没有哪一格对 {contender} 得出结论。</translation>
    </message>
    <message>
        <source>No clear gain.</source>
        <translation>没有明显的提速。</translation>
    </message>
    <message>
        <source>No clear winner</source>
        <translation>胜负尚不确定</translation>
    </message>
    <message>
        <source>No clear winner anywhere on this map</source>
        <translation>整张图都没有分出胜负</translation>
    </message>
    <message>
        <source>No column holds labels.</source>
        <translation>没有标签列。</translation>
    </message>
    <message>
        <source>No mistake shows on this device</source>
        <translation>这些错误在此设备上都没有显现</translation>
    </message>
    <message>
        <source>No model was found in {file}. It needs a subclass of nn.Module or an nn.Sequential; or name the model after a colon.</source>
        <translation>在 {file} 中没有找到模型。文件中需要有 nn.Module 的子类或 nn.Sequential；也可以在冒号后写出模型的名字。</translation>
    </message>
    <message>
        <source>No move was proven to help</source>
        <translation>没有证实任何改动有效</translation>
    </message>
    <message>
        <source>No overall winner in {results:#result}</source>
        <translation>{results:count} 份结果中没有总体胜者</translation>
    </message>
    <message>
        <source>No part of a step took clearly longer on {contender} when the phases were measured.</source>
        <translation>分阶段测量时，{contender} 在一步中没有哪个阶段明显更慢。</translation>
    </message>
    <message>
        <source>No patch can choose the device for certain. Add these lines, and tune again.</source>
        <translation>补丁无法可靠地选择设备。请加上这几行，然后再调优一次。</translation>
    </message>
    <message>
        <source>No picture in {data} can be read; {example} is one of them.</source>
        <translation>{data} 中的图片都无法读取，例如 {example}。</translation>
    </message>
    <message>
        <source>No rank is clearly the slowest.</source>
        <translation>没有哪个 rank 明显最慢。</translation>
    </message>
    <message>
        <source>No result file was found. {reasons}</source>
        <translation>未找到结果文件。{reasons}</translation>
    </message>
    <message>
        <source>No verdict</source>
        <translation>没有结论</translation>
    </message>
    <message>
        <source>No verdict from {rounds:#round}: it takes {needed}. Train for more steps.</source>
        <translation>{rounds:count} 个计时段不足以得出结论，需要 {needed} 个。请多训练几步。</translation>
    </message>
    <message>
        <source>No warm-up</source>
        <translation>不预热</translation>
    </message>
    <message>
        <source>No whole epoch was seen, so its time is estimated from the first steps, and from the end of an epoch that was cut short. Later epochs are taken to be alike.</source>
        <translation>没有看到完整的一轮，因此每轮用时是根据最初的若干步和一次被提前结束的轮次估计的，并假定之后各轮都一样。</translation>
    </message>
    <message>
        <source>Noise: the middle half of the rounds spans {share:percent} of their median. Close other programs.</source>
        <translation>噪声：各计时段用时的四分位距达到中位数的 {share:percent}。请关闭其他程序。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>None matters</source>
        <translation>都没有影响</translation>
    </message>
    <message>
        <source>None of them</source>
        <translation>都不是</translation>
    </message>
    <message>
        <source>Not ranked, for other work or for lack of a time: {results:#result}.</source>
        <translation>因任务不同或没有用时而未参与排名：{results:#result}。</translation>
    </message>
    <message>
        <source>Not waiting for the device</source>
        <translation>不等待设备完成</translation>
    </message>
    <message>
        <source>Nothing could be started on {host}: {cause}</source>
        <translation>无法在 {host} 上启动任何程序：{cause}</translation>
    </message>
    <message>
        <source>Nothing helps</source>
        <translation>都没有用</translation>
    </message>
    <message>
        <source>Nothing is held out from {split}: {cause}</source>
        <translation>没有从 {split} 取出测试集：{cause}</translation>
    </message>
    <message>
        <source>Nothing is listed.</source>
        <translation>没有记录。</translation>
    </message>
    <message>
        <source>Nothing was measured.</source>
        <translation>没有测到任何数据。</translation>
    </message>
    <message>
        <source>Of tables and hand-edited files that are not UTF-8, such as gbk or windows-1252.</source>
        <translation>用于非 UTF-8 的表格和手工编辑的文件，如 gbk 或 windows-1252。</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>On the CPU there is nothing to copy.</source>
        <translation>在 CPU 上无需复制。</translation>
    </message>
    <message>
        <source>On this CPU, single precision (precision=fp32) is the faster arithmetic.</source>
        <translation>在这个 CPU 上，单精度（precision=fp32）运算更快。</translation>
    </message>
    <message>
        <source>On this chip PyTorch {version} is known to compute wrongly where a batch or layer has 32,767 or more values, as here. Stay below that, or use 2.14 or later.</source>
        <translation>已知在此芯片上，当批量或某一层有至少 32,767 个值时，PyTorch {version} 会算错，本次正是如此。请保持在此数以下，或使用 2.14 或更高版本。</translation>
    </message>
    <message>
        <source>On this chip PyTorch {version} is known to compute wrongly where a batch or layer has exactly 32,767 values, as here. Change that size.</source>
        <translation>已知在此芯片上，当批量或某一层恰好有 32,767 个值时，PyTorch {version} 会算错，本次正是如此。请改变这个大小。</translation>
    </message>
    <message>
        <source>On this chip PyTorch {version} is known to compute wrongly where a batch or layer has {size} values, as here. {remedy}</source>
        <translation>已知在此芯片上，当批量或某一层有{size} 个值时，PyTorch {version} 会算错，本次正是如此。{remedy}</translation>
    </message>
    <message>
        <source>On this system, workers need the training under if __name__ == &apos;__main__&apos;.</source>
        <translation>在这个系统上，使用加载进程需要把训练放在 if __name__ == &apos;__main__&apos; 之下。</translation>
    </message>
    <message>
        <source>On {contender}, torch.ones(1_000_000).to(device) takes {time:seconds}, and torch.ones(1_000_000, device=device) takes {other_time:seconds}.</source>
        <translation>在 {contender} 上，torch.ones(1_000_000).to(device) 用时 {time:seconds}，torch.ones(1_000_000, device=device) 用时 {other_time:seconds}。</translation>
    </message>
    <message>
        <source>One after the other</source>
        <translation>依次运行</translation>
    </message>
    <message>
        <source>One batch: forward, backward and the update of the weights.</source>
        <translation>一个批量：前向传播、反向传播和更新权重。</translation>
    </message>
    <message>
        <source>One device has nothing to exchange, and a larger batch exchanges less often.</source>
        <translation>只用一个设备就无需交换，增大批量则能减少交换次数。</translation>
    </message>
    <message>
        <source>One device has nothing to exchange.</source>
        <translation>只用一个设备就无需交换。</translation>
    </message>
    <message>
        <source>One sample&apos;s shape for your own model, such as 3x32x32. With the built-in data it gives random inputs; other images are scaled to it.</source>
        <translation>你自己的模型所接受的单个样本的形状，例如 3x32x32。使用内置数据时会生成随机输入；其他图像会缩放到这个形状。</translation>
    </message>
    <message>
        <source>Only a script&apos;s batch can be patched. For anything else, give --batch.</source>
        <translation>只有脚本的批量可以写入补丁。其他情况请使用 --batch。</translation>
    </message>
    <message>
        <source>Only entries that hold these words.</source>
        <translation>只列出包含这些词的记录。</translation>
    </message>
    <message>
        <source>Only the Python engine runs a user&apos;s model.</source>
        <translation>只有 Python 引擎能运行用户的模型。</translation>
    </message>
    <message>
        <source>Only the Python engine trains on another computer, or with DDP.</source>
        <translation>只有 Python 引擎能在另一台电脑上或用 DDP 训练。</translation>
    </message>
    <message>
        <source>Only the cnn takes inputs of varying size. Turn vary-size off.</source>
        <translation>只有 cnn 接受尺寸可变的输入。请关闭 vary-size。</translation>
    </message>
    <message>
        <source>Only {cores} of this processor&apos;s cores are of the fastest kind, so its {threads} threads may wait for slower ones. Compare with threads={cores}.</source>
        <translation>此处理器只有 {cores} 个核心属于最快的一类，因此 {threads} 个线程可能要等较慢的核心。请与 threads={cores} 比较。</translation>
    </message>
    <message>
        <source>Opening the data</source>
        <translation>正在打开数据</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Other load</source>
        <translation>其他负载</translation>
    </message>
    <message>
        <source>Other programs kept {cores:.1f} of the cores of {host} busy during the race.</source>
        <translation>比赛期间，其他程序占用了 {host} 的 {cores:.1f} 个核心。</translation>
    </message>
    <message>
        <source>Other programs kept {cores:.1f} of the processor&apos;s cores busy during the race. Close them and run again.</source>
        <translation>比赛期间，其他程序占用了 {cores:.1f} 个处理器核心。请关闭它们后重新运行。</translation>
    </message>
    <message>
        <source>Other programs kept {device} busy for {share} of the time just before the race.</source>
        <translation>比赛开始前，其他程序占用了 {device} {share} 的时间。</translation>
    </message>
    <message>
        <source>Out of memory.</source>
        <translation>内存不足。</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Page-locked batches, which CUDA and XPU copy while they compute.</source>
        <translation>把批量放在锁页内存中，CUDA 和 XPU 可以边计算边复制。</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>内存峰值</translation>
    </message>
    <message>
        <source>Per epoch</source>
        <translation>每轮</translation>
    </message>
    <message>
        <source>Pinned memory</source>
        <translation>锁页内存</translation>
    </message>
    <message>
        <source>Pinned memory (pin=on) lets the GPU copy while it computes.</source>
        <translation>锁页内存（pin=on）让 GPU 一边计算一边复制。</translation>
    </message>
    <message>
        <source>Pixel sum {pixel_sum}, label sum {label_sum}.</source>
        <translation>像素总和 {pixel_sum}，标签总和 {label_sum}。</translation>
    </message>
    <message>
        <source>Pixels run from -1 to 1, and were scaled to the range 0 to 255.</source>
        <translation>像素取值为 -1 到 1，已缩放到 0 到 255。</translation>
    </message>
    <message>
        <source>Pixels run from 0 to 1, and were scaled to 255.</source>
        <translation>像素取值为 0 到 1，已缩放到 0 到 255。</translation>
    </message>
    <message>
        <source>Pixels run from 0 to 255.</source>
        <translation>像素取值为 0 到 255。</translation>
    </message>
    <message>
        <source>Pixels run from 0 to {white}, and were scaled to 255.</source>
        <translation>像素取值为 0 到 {white}，已缩放到 0 到 255。</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>功率</translation>
    </message>
    <message>
        <source>Power mode: {power_mode}
</source>
        <translation>电源模式：{power_mode}
</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>Preparing batches ahead (workers=2) is most likely to help.</source>
        <translation>提前准备批量（workers=2）最可能有帮助。</translation>
    </message>
    <message>
        <source>Print JSON.</source>
        <translation>输出 JSON。</translation>
    </message>
    <message>
        <source>Project folder</source>
        <translation>项目文件夹</translation>
    </message>
    <message>
        <source>Proving the gain in fresh trials</source>
        <translation>正在用新的试验证实提速</translation>
    </message>
    <message>
        <source>Published figures need a &apos;source&apos;.</source>
        <translation>已发表的数据需要注明“source”。</translation>
    </message>
    <message>
        <source>Put many results into one table or chart.</source>
        <translation>把多份结果汇总成一张表或图。</translation>
    </message>
    <message>
        <source>PyTorch could not be unpacked, because the folder {folder} could not be made.</source>
        <translation>无法解压 PyTorch，因为无法创建文件夹 {folder}。</translation>
    </message>
    <message>
        <source>PyTorch could not be unpacked. The downloads are kept, so try again. {cause}</source>
        <translation>PyTorch 解压失败。已下载的文件仍然保留，请重试。{cause}</translation>
    </message>
    <message>
        <source>PyTorch has no {route} device. Use engine=libtorch for {device}.</source>
        <translation>PyTorch 没有 {route} 设备。{device} 请使用 engine=libtorch。</translation>
    </message>
    <message>
        <source>PyTorch is set up for {python}.</source>
        <translation>PyTorch 已安装，对应的 Python 是 {python}。</translation>
    </message>
    <message>
        <source>PyTorch {versions:and}</source>
        <translation>PyTorch {versions:and}</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>Python ended while it ran {file}. {cause}</source>
        <translation>Python 在运行 {file} 时退出了。{cause}</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>比赛</translation>
    </message>
    <message>
        <source>Race contenders on one experiment.</source>
        <translation>让选手在同一个实验上比赛。</translation>
    </message>
    <message>
        <source>Random inputs and labels from the seed. They time a model, but there is nothing in them to learn.</source>
        <translation>由随机种子生成的输入和标签。可用来给模型计时，但其中没有可学的内容。</translation>
    </message>
    <message>
        <source>Rank {rank} crashed or was killed, so all ranks were ended.</source>
        <translation>Rank {rank} 崩溃或被终止，因此所有 rank 都已结束。</translation>
    </message>
    <message>
        <source>Read a data set and say what it holds.</source>
        <translation>读取数据集并说明其内容。</translation>
    </message>
    <message>
        <source>Reading every sample takes {time:seconds}, too long to try here.</source>
        <translation>读取全部样本需要 {time:seconds}，太久了，无法在这里尝试。</translation>
    </message>
    <message>
        <source>Reading the loss at every step</source>
        <translation>每一步都读取损失</translation>
    </message>
    <message>
        <source>Reading {file}</source>
        <translation>正在读取 {file}</translation>
    </message>
    <message>
        <source>Reading {pictures:#picture}</source>
        <translation>正在读取 {pictures:count} 张图片</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Regression</source>
        <translation>回归</translation>
    </message>
    <message>
        <source>Remove the comma after the last entry.</source>
        <translation>请删除最后一项后面的逗号。</translation>
    </message>
    <message>
        <source>ResNet</source>
        <translation>ResNet</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Result files, or folders of them.</source>
        <translation>结果文件，或存放它们的文件夹。</translation>
    </message>
    <message>
        <source>SGD</source>
        <translation>SGD</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Samples per second</source>
        <translation>每秒样本数</translation>
    </message>
    <message>
        <source>Samples taken</source>
        <translation>取样方式</translation>
    </message>
    <message>
        <source>Save a script&apos;s changes as a diff for patch -p1.</source>
        <translation>把对脚本的改动保存为可用于 patch -p1 的 diff。</translation>
    </message>
    <message>
        <source>Save the entry as JSON.</source>
        <translation>把记录保存为 JSON。</translation>
    </message>
    <message>
        <source>Save the result as JSON, replacing the file. A suffix that chart knows gives that form.</source>
        <translation>把结果保存为 JSON，覆盖该文件。若后缀是 chart 支持的格式，则保存为该格式。</translation>
    </message>
    <message>
        <source>Saved. On each computer, give that folder to: cuda add FOLDER</source>
        <translation>已保存。在每台电脑上运行：cuda add FOLDER</translation>
    </message>
    <message>
        <source>Seconds to spend; 120 if not given.</source>
        <translation>要花的秒数；默认为 120。</translation>
    </message>
    <message>
        <source>Seconds to spend; 60 if not given.</source>
        <translation>可用的秒数；默认 60。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Seeded shifts and rotations, which give the loader real work.</source>
        <translation>按随机种子平移和旋转，让数据加载器真正有活可干。</translation>
    </message>
    <message>
        <source>Sending the data to {host}</source>
        <translation>正在把数据发送到 {host}</translation>
    </message>
    <message>
        <source>Sending the model to {host}</source>
        <translation>正在把模型发送到 {host}</translation>
    </message>
    <message>
        <source>Set up a Python with PyTorch in your data folder, for your own models.</source>
        <translation>在你的数据文件夹中安装带 PyTorch 的 Python，用于你自己的模型。</translation>
    </message>
    <message>
        <source>Several devices</source>
        <translation>多个设备</translation>
    </message>
    <message>
        <source>Short races favoured {moves:and}, but fresh trials have not confirmed that.</source>
        <translation>简短的比赛看好{moves:and}，但新的试验尚未证实。</translation>
    </message>
    <message>
        <source>Single (fp32)</source>
        <translation>单精度（fp32）</translation>
    </message>
    <message>
        <source>Sizes of data set at which to compare the time per sample.</source>
        <translation>用来比较单个样本用时的数据集大小。</translation>
    </message>
    <message>
        <source>Skipped {lines:#comment line}.</source>
        <translation>已跳过 {lines:count} 行注释。</translation>
    </message>
    <message>
        <source>Skipped {lines:#title line}.</source>
        <translation>已跳过 {lines:count} 行标题。</translation>
    </message>
    <message>
        <source>Skipped {pictures:#damaged or oversized picture}, such as {examples:and}.</source>
        <translation>跳过了 {pictures:count} 张损坏或过大的图片，例如 {examples:and}。</translation>
    </message>
    <message>
        <source>Skipped {reason}</source>
        <translation>已跳过 {reason}</translation>
    </message>
    <message>
        <source>Slowest rank</source>
        <translation>最慢的 rank</translation>
    </message>
    <message>
        <source>So small a step may be faster on one thread (threads=1).</source>
        <translation>这么小的一步，用单线程（threads=1）可能更快。</translation>
    </message>
    <message>
        <source>Some checks failed. The report names them.</source>
        <translation>有检查未通过，详见报告。</translation>
    </message>
    <message>
        <source>Some devices may be missing. {cause}</source>
        <translation>可能有设备未列出。{cause}</translation>
    </message>
    <message>
        <source>Some operators ran on the CPU.</source>
        <translation>部分算子在 CPU 上运行。</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>Start-up</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Start-up includes the tuning of matrix products, which later runs do not repeat.</source>
        <translation>启动时间包含矩阵乘法的调优，以后运行时不再重复。</translation>
    </message>
    <message>
        <source>Starting on {host}</source>
        <translation>正在 {host} 上启动</translation>
    </message>
    <message>
        <source>Starting the device, building the model and warming up. It is not in the time per epoch.</source>
        <translation>启动设备、构建模型和预热的时间，不计入每轮用时。</translation>
    </message>
    <message>
        <source>Starting {contender}</source>
        <translation>正在启动 {contender}</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Stay below that, or use 2.14 or later.</source>
        <translation>请保持在此数以下，或使用 2.14 或更高版本。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>每步</translation>
    </message>
    <message>
        <source>Stopped before any gain was proven</source>
        <translation>在证实任何提速之前已停止</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Synthetic digits, drawn by code from a fixed seed.</source>
        <translation>合成数字，由程序按固定的随机种子绘制。</translation>
    </message>
    <message>
        <source>Synthetic sentences, made by code from a fixed seed.</source>
        <translation>合成的句子，由代码根据固定的随机种子生成。</translation>
    </message>
    <message>
        <source>TF32 needs an NVIDIA card of compute capability 8 or more, so it ran in fp32</source>
        <translation>TF32 需要计算能力不低于 8 的 NVIDIA 显卡，因此以 fp32 运行</translation>
    </message>
    <message>
        <source>Taken from {file}: {settings:and}.</source>
        <translation>取自 {file}：{settings:and}。</translation>
    </message>
    <message>
        <source>Taking turns</source>
        <translation>轮流运行</translation>
    </message>
    <message>
        <source>Taking turns (interleaved) cancels drift. One after the other (sequential) needs less memory.</source>
        <translation>轮流运行（interleaved）可以抵消速度漂移；依次运行（sequential）占用内存更少。</translation>
    </message>
    <message>
        <source>Testing the model of {contender}</source>
        <translation>正在测试 {contender} 的模型</translation>
    </message>
    <message>
        <source>Text encoding</source>
        <translation>文本编码</translation>
    </message>
    <message>
        <source>That is about right.</source>
        <translation>这大致准确。</translation>
    </message>
    <message>
        <source>That is {ratio:ratio}× too little.</source>
        <translation>真实用时是它的 {ratio:ratio} 倍。</translation>
    </message>
    <message>
        <source>That is {ratio:ratio}× too much.</source>
        <translation>这是真实用时的 {ratio:ratio} 倍。</translation>
    </message>
    <message>
        <source>The CNN&apos;s input changes size at every step, which defeats cuDNN&apos;s autotuning.</source>
        <translation>卷积神经网络的输入尺寸每步都变，使 cuDNN 的自动调优失效。</translation>
    </message>
    <message>
        <source>The CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>The CPU is {ratio:ratio}× faster</source>
        <translation>CPU 的速度是 GPU 的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>The CPU with all threads</source>
        <translation>使用全部线程的 CPU</translation>
    </message>
    <message>
        <source>The CPU&apos;s first losses could not be computed: {cause}</source>
        <translation>无法计算 CPU 最初几步的损失：{cause}</translation>
    </message>
    <message>
        <source>The GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>The GPU is {ratio:ratio}× faster</source>
        <translation>GPU 的速度是 CPU 的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>The GPU is {ratio:ratio}× faster than the untuned CPU</source>
        <translation>GPU 的速度是未调优 CPU 的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not start (CUDA error {error}). Restart the computer, or reinstall the driver.</source>
        <translation>NVIDIA 驱动无法启动（CUDA 错误 {error}）。请重启电脑，或重新安装驱动。</translation>
    </message>
    <message>
        <source>The NVIDIA driver shows no card. Check that CUDA_VISIBLE_DEVICES does not hide it.</source>
        <translation>NVIDIA 驱动没有列出任何显卡。请检查显卡是否被 CUDA_VISIBLE_DEVICES 隐藏了。</translation>
    </message>
    <message>
        <source>The OpenCL driver cannot compile a kernel: {log}</source>
        <translation>OpenCL 驱动无法编译内核：{log}</translation>
    </message>
    <message>
        <source>The OpenCL driver cannot open {device}. Update the driver.</source>
        <translation>OpenCL 驱动无法打开 {device}。请更新驱动。</translation>
    </message>
    <message>
        <source>The OpenCL helper</source>
        <translation>OpenCL 辅助进程</translation>
    </message>
    <message>
        <source>The PyTorch in {python} sees no GPU.</source>
        <translation>{python} 中的 PyTorch 看不到 GPU。</translation>
    </message>
    <message>
        <source>The PyTorch of {python} does not load ({cause}). Install it again.</source>
        <translation>{python} 的 PyTorch 无法加载（{cause}）。请重新安装。</translation>
    </message>
    <message>
        <source>The PyTorch of {python} sees no such card. For one with CUDA, take the command from {page}</source>
        <translation>{python} 的 PyTorch 找不到这块显卡。要安装带 CUDA 的版本，请从这里获取命令：{page}</translation>
    </message>
    <message>
        <source>The argument {name} of the model&apos;s forward method is assumed to be None.</source>
        <translation>假定模型 forward 方法的参数 {name} 为 None。</translation>
    </message>
    <message>
        <source>The autoencoder learns to squeeze each image into a few numbers and to rebuild it.</source>
        <translation>自编码器学习把每张图像压缩成几个数，再重建出来。</translation>
    </message>
    <message>
        <source>The batch is larger than the data set of {samples:count}.</source>
        <translation>批量大于数据集的样本数 {samples:count}。</translation>
    </message>
    <message>
        <source>The budget must be from 1 to {most:count} seconds.</source>
        <translation>时间预算必须在 1 到 {most:count} 秒之间。</translation>
    </message>
    <message>
        <source>The call {call} is assumed, since {file} gives no arguments for the model. Name yours after a colon.</source>
        <translation>{file} 没有给出模型的参数，因此假定调用为 {call}。请在冒号后指定。</translation>
    </message>
    <message>
        <source>The computer ran on battery, which can slow any device. Plug it in.</source>
        <translation>电脑当时使用电池供电，任何设备都可能因此变慢。请接上电源。</translation>
    </message>
    <message>
        <source>The computer slept in mid-race, which spoils a round and the totals. Run again.</source>
        <translation>电脑在比赛中途休眠过，有一个计时段和总用时因此不准。请重新运行。</translation>
    </message>
    <message>
        <source>The computer was busy or changed its pace, so the answer may be wrong. Close other programs and race again.</source>
        <translation>电脑当时很忙或速度有变化，结论可能有误。请关闭其他程序后再比一次。</translation>
    </message>
    <message>
        <source>The computer&apos;s memory</source>
        <translation>主机内存</translation>
    </message>
    <message>
        <source>The contenders ran one after the other, as asked, so drift is not cancelled.</source>
        <translation>按照要求，选手是依次运行的，因此漂移未被抵消。</translation>
    </message>
    <message>
        <source>The contenders ran one after the other, because loader workers would run in a rival&apos;s turn, so drift is not cancelled.</source>
        <translation>加载进程会在轮到对手时运行，所以选手是依次运行的，漂移未被抵消。</translation>
    </message>
    <message>
        <source>The contenders ran one after the other, because they do not fit in memory together, so drift is not cancelled.</source>
        <translation>内存无法同时容纳各选手，所以它们是依次运行的，漂移未被抵消。</translation>
    </message>
    <message>
        <source>The contenders ran one after the other, {reason}, so drift is not cancelled.</source>
        <translation>选手是依次运行的（{reason}），因此漂移未被抵消。</translation>
    </message>
    <message>
        <source>The convolutional network (CNN) learns to say what each image shows.</source>
        <translation>卷积神经网络（CNN）学习识别每张图像的类别。</translation>
    </message>
    <message>
        <source>The copy on {host} differs from this computer&apos;s in {files:and}. What ran there is that copy.</source>
        <translation>{host} 上的副本与本机的在 {files:and} 中不同。那里运行的是那份副本。</translation>
    </message>
    <message>
        <source>The data loading and the training loop of {file} were not timed.</source>
        <translation>{file} 的数据加载和训练循环没有计时。</translation>
    </message>
    <message>
        <source>The data {data:quoted} is not in {folder}. A saved result or map keeps only its name, so put it there, or say where it is with --data.</source>
        <translation>数据 {data:quoted} 不在 {folder} 中。保存的结果或对比图只记录数据的名称，请把数据放到那里，或用 --data 指明位置。</translation>
    </message>
    <message>
        <source>The data {data} has changed since this map was begun. Draw a new map.</source>
        <translation>这张对比图开始绘制后，数据 {data} 发生了变化。请绘制新的对比图。</translation>
    </message>
    <message>
        <source>The data {path} does not exist. Choose builtin, mnist, fashion-mnist, cifar-10, or a file or folder.</source>
        <translation>数据 {path} 不存在。请选择 builtin、mnist、fashion-mnist、cifar-10，或者文件或文件夹。</translation>
    </message>
    <message>
        <source>The device itself</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>The device {device} is not available; choose {present:or}. {reasons}</source>
        <translation>设备 {device} 不可用；请选择 {present:or}。{reasons}</translation>
    </message>
    <message>
        <source>The entry to show or save.</source>
        <translation>要显示或保存的记录。</translation>
    </message>
    <message>
        <source>The estimate may be far too high: many sampled steps met a new input size, which costs extra only once. Train every epoch.</source>
        <translation>估计值可能过高：许多抽样的步遇到了新的输入尺寸，而这种额外开销只发生一次。请完整训练每一轮。</translation>
    </message>
    <message>
        <source>The explanation could not be measured: {cause}</source>
        <translation>无法完成原因分析所需的测量：{cause}</translation>
    </message>
    <message>
        <source>The fastest recipe (recipe=fastest) prepares the whole step once, for the best kernels of this device.</source>
        <translation>极速方案（recipe=fastest）把整个训练步一次性准备好，使用最适合该设备的计算内核。</translation>
    </message>
    <message>
        <source>The fastest recipe equals the tuned one here: {reason}.</source>
        <translation>这里的极速方案等同于调优方案：{reason}。</translation>
    </message>
    <message>
        <source>The fastest recipe is the tuned one here, with channels last: {reason}.</source>
        <translation>极速方案在这里就是调优方案加上 channels-last 布局：{reason}。</translation>
    </message>
    <message>
        <source>The file is ARFF.</source>
        <translation>文件是 ARFF 格式。</translation>
    </message>
    <message>
        <source>The file&apos;s own</source>
        <translation>文件自带的</translation>
    </message>
    <message>
        <source>The first losses of {contender} differ from the CPU&apos;s by {percent:figure}%, where {precision} allows {allowed}%. It is not doing the same work.</source>
        <translation>{contender} 最初几步的损失与 CPU 相差 {percent:figure}%，而 {precision} 只允许 {allowed}%。它做的不是同样的计算。</translation>
    </message>
    <message>
        <source>The first ones</source>
        <translation>最前面的</translation>
    </message>
    <message>
        <source>The folder on the other computer that holds your script and its data.</source>
        <translation>另一台电脑上存放你的脚本及其数据的文件夹。</translation>
    </message>
    <message>
        <source>The folders&apos; names are not UTF-8, so their letters show as codes. Name their encoding, as in --encoding gbk.</source>
        <translation>文件夹名不是 UTF-8 编码，所以其中的文字显示为编码值。请指定编码，例如 --encoding gbk。</translation>
    </message>
    <message>
        <source>The header of {file} claims {items:count} items, past the limit of {limit:count}. The file is probably damaged.</source>
        <translation>{file} 的文件头声明有 {items:count} 项，超过了 {limit:count} 的上限。文件可能已损坏。</translation>
    </message>
    <message>
        <source>The helper</source>
        <translation>辅助进程</translation>
    </message>
    <message>
        <source>The helper with CUDA</source>
        <translation>带 CUDA 的辅助进程</translation>
    </message>
    <message>
        <source>The host key of {host} is unknown or has changed, so ssh did not connect. Log in once with ssh to check it.</source>
        <translation>{host} 的主机密钥未知或已更改，因此 ssh 没有连接。请先用 ssh 登录一次以核对。</translation>
    </message>
    <message>
        <source>The images were cropped and scaled to {channels}×{height}×{width}.</source>
        <translation>图像已裁剪并缩放为 {channels}×{height}×{width}。</translation>
    </message>
    <message>
        <source>The input shape {shape} is assumed: the model takes other sizes too, and none could be read from {file}. Name yours with --input.</source>
        <translation>假定输入形状为 {shape}：模型也接受其他尺寸，而且无法从 {file} 读出尺寸。请用 --input 指定。</translation>
    </message>
    <message>
        <source>The job came without data.</source>
        <translation>任务没有附带数据。</translation>
    </message>
    <message>
        <source>The job&apos;s data is cut off.</source>
        <translation>任务的数据不完整。</translation>
    </message>
    <message>
        <source>The key &apos;{key}&apos; is missing in {path}.</source>
        <translation>{path} 中缺少键“{key}”。</translation>
    </message>
    <message>
        <source>The key &apos;{key}&apos; is missing.</source>
        <translation>缺少键“{key}”。</translation>
    </message>
    <message>
        <source>The key {key:quoted} is given twice. Keep one.</source>
        <translation>键 {key:quoted} 出现了两次。请只保留一个。</translation>
    </message>
    <message>
        <source>The label {label:quoted} is none of the first table&apos;s classes. Give all tables the same classes.</source>
        <translation>标签{label:quoted}不属于第一个表格的类别。请让所有表格使用相同的类别。</translation>
    </message>
    <message>
        <source>The labels count from 1, so there are {classes} classes.</source>
        <translation>标签从 1 开始编号，所以共有 {classes} 个类别。</translation>
    </message>
    <message>
        <source>The largest gap is in {part}: {time:seconds} of each step on {contender}, {rival_time:seconds} on {rival}.</source>
        <translation>差距最大的是{part}：{contender} 每步用 {time:seconds}，{rival} 用 {rival_time:seconds}。</translation>
    </message>
    <message>
        <source>The lesson&apos;s time was used up.</source>
        <translation>课程时间已用完。</translation>
    </message>
    <message>
        <source>The library has a later state of this map, which stays as {later}; this one is kept as {id}. To go on with the later one: map {later} --resume</source>
        <translation>记录库中有这张对比图的更新版本，仍保留为 {later}；当前这份保存为 {id}。要继续较新的那份：map {later} --resume</translation>
    </message>
    <message>
        <source>The library has no entry {id:quoted}. The library command without an id lists them.</source>
        <translation>记录库中没有条目 {id:quoted}。运行不带 id 的 library 命令可列出所有条目。</translation>
    </message>
    <message>
        <source>The library has schema version {version}, from a newer Breakeven; this one knows up to {newest}. Update Breakeven.</source>
        <translation>记录库的结构版本是 {version}，来自更新的 Breakeven；本程序最高支持 {newest}。请更新 Breakeven。</translation>
    </message>
    <message>
        <source>The library was damaged. It was set aside as {file}, and a new one was begun.</source>
        <translation>记录库已损坏。已将其另存为 {file}，并新建了一个。</translation>
    </message>
    <message>
        <source>The library was damaged. It was set aside as {file}. Entries carried over into a new one: {saved}; known to be lost: {lost}.</source>
        <translation>记录库已损坏，已将其另存为 {file}。转入新记录库的条目：{saved}；已知丢失：{lost}。</translation>
    </message>
    <message>
        <source>The library {file} cannot be used, because its disk is full. Free some space.</source>
        <translation>记录库 {file} 所在的磁盘已满，因此无法使用。请释放一些空间。</translation>
    </message>
    <message>
        <source>The library {file} cannot be used: {cause}.</source>
        <translation>记录库 {file} 无法使用：{cause}。</translation>
    </message>
    <message>
        <source>The library {file} is damaged and cannot be set aside: {cause}.</source>
        <translation>记录库 {file} 已损坏，且无法移到别处：{cause}。</translation>
    </message>
    <message>
        <source>The link to {host}</source>
        <translation>到 {host} 的连接</translation>
    </message>
    <message>
        <source>The link to {host} was lost. {cause}</source>
        <translation>到 {host} 的连接已断开。{cause}</translation>
    </message>
    <message>
        <source>The list of packages could not be had from conda-forge: {cause}</source>
        <translation>无法从 conda-forge 获取软件包列表：{cause}</translation>
    </message>
    <message>
        <source>The longer map is in the library as {id}. Only --out writes it to a file.</source>
        <translation>续测后的对比图已存入记录库，编号为 {id}。只有 --out 才会把它写入文件。</translation>
    </message>
    <message>
        <source>The loss of {contender} stopped being a number at step {step:count}. Try a lower learning rate or fp32.</source>
        <translation>{contender} 的损失在第 {step:count} 步不再是有效数值。请尝试降低学习率或改用 fp32。</translation>
    </message>
    <message>
        <source>The loss of {contender} stopped being a number at step {step:count}. Try a lower learning rate.</source>
        <translation>{contender} 的损失在第 {step:count} 步不再是有效数值。请尝试降低学习率。</translation>
    </message>
    <message>
        <source>The loss {loss} is assumed, since none that fits the model could be read from {file}. Name yours with --loss.</source>
        <translation>无法从 {file} 读出适合此模型的损失函数，因此假定为 {loss}。请用 --loss 指定。</translation>
    </message>
    <message>
        <source>The losses were not checked against the CPU&apos;s, because the model draws random numbers even without dropout.</source>
        <translation>损失没有与 CPU 的结果核对，因为即使关闭 Dropout，模型仍会使用随机数。</translation>
    </message>
    <message>
        <source>The losses were not checked against the CPU&apos;s, which gave none.</source>
        <translation>CPU 没有给出损失，因此未与它核对。</translation>
    </message>
    <message>
        <source>The map was stopped before this cell.</source>
        <translation>对比图在测到这一格之前就停止了。</translation>
    </message>
    <message>
        <source>The median time of one pass over all the samples.</source>
        <translation>把全部样本过一遍所用时间的中位数。</translation>
    </message>
    <message>
        <source>The model family, with its loss and optimizer.</source>
        <translation>要训练哪一类模型，以及配套的损失函数和优化器。</translation>
    </message>
    <message>
        <source>The model has changed since this map was measured with {model}. Start a new map.</source>
        <translation>这张对比图是用 {model} 测得的，此后模型已经改变。请新建一张对比图。</translation>
    </message>
    <message>
        <source>The model in {file} needs labels, and this data has none.</source>
        <translation>{file} 中的模型需要标签，但这份数据没有标签。</translation>
    </message>
    <message>
        <source>The model ran in PyTorch</source>
        <translation>模型在 PyTorch 中运行</translation>
    </message>
    <message>
        <source>The output file has no name.</source>
        <translation>输出文件没有名称。</translation>
    </message>
    <message>
        <source>The patch makes each epoch {ratio:ratio}× faster</source>
        <translation>补丁使每一轮的速度达到原来的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>The picture is too large for PNG. Export it as PDF or SVG, or compare fewer results.</source>
        <translation>图片太大，无法保存为 PNG。请导出为 PDF 或 SVG，或减少比较的结果。</translation>
    </message>
    <message>
        <source>The program was suspended in mid-race. That time is left out, and the round that it fell into does not count.</source>
        <translation>程序在比赛中途被挂起过。这段时间已扣除，所在的计时段不计入结论。</translation>
    </message>
    <message>
        <source>The published time of {name:quoted} must be a positive number of seconds.</source>
        <translation>{name:quoted} 的已发表用时必须是正的秒数。</translation>
    </message>
    <message>
        <source>The question stays open</source>
        <translation>这个问题还没有答案</translation>
    </message>
    <message>
        <source>The race ended after {steps:count} steps of each contender, which is as many as a result can hold.</source>
        <translation>每个选手训练 {steps:count} 步后比赛结束，这是一个结果最多能保存的步数。</translation>
    </message>
    <message>
        <source>The race took {used:bytes} of the card&apos;s {size:bytes}. So near the limit a driver may move data to the computer&apos;s memory, as Windows does, which is far slower. Try a smaller width or batch size.</source>
        <translation>比赛占用了 {used:bytes} 显存（共 {size:bytes}）。如此接近上限时，驱动可能把数据移到主机内存（Windows 就会这样），速度会慢得多。请尝试减小宽度或批量大小。</translation>
    </message>
    <message>
        <source>The race would take too long.</source>
        <translation>这场比赛耗时会过长。</translation>
    </message>
    <message>
        <source>The race {race:quoted} names contenders. Name them once, for the whole lesson.</source>
        <translation>比赛 {race:quoted} 中指定了选手。选手只需为整个课程指定一次。</translation>
    </message>
    <message>
        <source>The regression learns to fit a curve to noisy points.</source>
        <translation>回归模型学习用一条曲线拟合带噪声的点。</translation>
    </message>
    <message>
        <source>The residual network (ResNet) learns to say what each image shows, with shortcuts and batch norm.</source>
        <translation>残差网络（ResNet）借助残差连接和批量归一化，学习识别每张图像的类别。</translation>
    </message>
    <message>
        <source>The same rate for bare multiply-adds on as many threads, with the widest vectors that the processor has.</source>
        <translation>用同样多的线程和处理器最宽的向量指令只做乘加运算，所达到的运算速率。</translation>
    </message>
    <message>
        <source>The same rate for one large matrix product, by the library that the step uses.</source>
        <translation>用训练时所用的矩阵库做一次大矩阵乘法，所达到的运算速率。</translation>
    </message>
    <message>
        <source>The samples do not fit into memory.</source>
        <translation>内存放不下全部样本。</translation>
    </message>
    <message>
        <source>The script does not bear an epoch that is ended early, so its end could not be timed. {cause}</source>
        <translation>脚本无法承受提前结束的一轮，因此无法测量一轮结束时的用时。{cause}</translation>
    </message>
    <message>
        <source>The script does something once in {epochs:#epoch}, and fewer were seen, so the times may be wrong. Measure longer.</source>
        <translation>脚本每 {epochs:count} 轮才做一次某件事，而看到的轮数更少，因此用时可能不准。请测量更长时间。</translation>
    </message>
    <message>
        <source>The script has no epochs, so the verdict is for as many steps. A step of several processes may hold more samples.</source>
        <translation>脚本不分轮，所以结论针对相同的步数。多个进程的一步可能包含更多样本。</translation>
    </message>
    <message>
        <source>The script needs to write {file} beside it, but that file exists and is not Breakeven&apos;s. Give the script another name, or put it in another folder.</source>
        <translation>脚本需要在旁边写入 {file}，但这个文件已经存在，而且不是 Breakeven 生成的。请给脚本换一个名字，或放到其他文件夹。</translation>
    </message>
    <message>
        <source>The script reads other fields of the loader&apos;s data set.</source>
        <translation>脚本还读取了加载器数据集的其他字段。</translation>
    </message>
    <message>
        <source>The script {file} is not there. A saved result finds its script only in the result&apos;s own folder or below it.</source>
        <translation>脚本 {file} 不存在。保存的结果只能在它自己所在的文件夹或其子文件夹中找到脚本。</translation>
    </message>
    <message>
        <source>The self-test checks single processes on this computer. To check {spec}, race it.</source>
        <translation>自检只检查本机上的单个进程。要检查 {spec}，请让它参加比赛。</translation>
    </message>
    <message>
        <source>The setting {key} = {value} is from a newer Breakeven. This one can show the result, but not run it.</source>
        <translation>设置 {key} = {value} 来自更新版本的 Breakeven。当前版本可以显示这个结果，但不能运行它。</translation>
    </message>
    <message>
        <source>The settings are those of {reference}, unless marked.</source>
        <translation>除标注外，设置与 {reference} 相同。</translation>
    </message>
    <message>
        <source>The slowest is rank {rank}, whose own work takes {time:seconds} against the fastest one&apos;s {other_time:seconds}.</source>
        <translation>最慢的是 rank {rank}，它自己的工作需要 {time:seconds}，而最快的只需 {other_time:seconds}。</translation>
    </message>
    <message>
        <source>The step size, the same for every contender.</source>
        <translation>更新的步长，所有选手相同。</translation>
    </message>
    <message>
        <source>The stored verdict on {contender} does not fit its rounds, which give a speed-up of {ratio:ratio}×. The file may have been edited.</source>
        <translation>保存的关于 {contender} 的结论与其计时段数据不符，按计时段算出的加速比为 {ratio:ratio}×。文件可能被修改过。</translation>
    </message>
    <message>
        <source>The targets are stand-ins of the output&apos;s shape, {shape}, so the loss says nothing about learning.</source>
        <translation>目标值是与输出形状（{shape}）相同的替代值，因此损失不能说明学习效果。</translation>
    </message>
    <message>
        <source>The test split {file} was left out: {cause}</source>
        <translation>未使用测试集 {file}：{cause}</translation>
    </message>
    <message>
        <source>The threads of {contender} need about {needed:bytes} of memory under this process&apos;s limit; {free:bytes} is free. Try fewer.</source>
        <translation>在本进程的内存限额下，{contender} 的线程需要约 {needed:bytes} 内存，而可用的只有 {free:bytes}。请减少线程。</translation>
    </message>
    <message>
        <source>The time to answer, without learning.</source>
        <translation>只做预测、不更新参数所用的时间。</translation>
    </message>
    <message>
        <source>The total times give a speed-up of {total:ratio}×, the typical round {typical:ratio}×: a few rounds were much slower than the rest. Run again on a quiet machine.</source>
        <translation>按总用时算，加速比为 {total:ratio}×，按典型计时段算则为 {typical:ratio}×：少数计时段比其余的慢得多。请在电脑空闲时重新运行。</translation>
    </message>
    <message>
        <source>The trainer has no job.</source>
        <translation>训练器没有任务。</translation>
    </message>
    <message>
        <source>The transformer, a small GPT, learns to write a text on, one character at a time.</source>
        <translation>Transformer 是一个小型 GPT，学习逐个字符地续写文本。</translation>
    </message>
    <message>
        <source>The trials ended early: {cause}</source>
        <translation>试验提前结束：{cause}</translation>
    </message>
    <message>
        <source>The trials were stopped after {done} of {trials}.</source>
        <translation>试验在完成 {done} 次（共 {trials} 次）后被停止。</translation>
    </message>
    <message>
        <source>The tuned recipe (recipe=tuned) is most likely to help.</source>
        <translation>调优方案（recipe=tuned）最可能有帮助。</translation>
    </message>
    <message>
        <source>The two runs of {contender} with one seed are bit-identical.</source>
        <translation>{contender} 用同一随机种子运行两次，结果逐位相同。</translation>
    </message>
    <message>
        <source>The two runs of {contender} with one seed are not bit-identical.</source>
        <translation>{contender} 用同一随机种子运行两次，结果并非逐位相同。</translation>
    </message>
    <message>
        <source>The update rule, the same for every contender.</source>
        <translation>参数更新规则，所有选手相同。</translation>
    </message>
    <message>
        <source>The values are three planes: red, green and blue.</source>
        <translation>数值分为红、绿、蓝三个通道依次存放。</translation>
    </message>
    <message>
        <source>The workload {workload:quoted} is of a newer Breakeven. Update Breakeven to run it.</source>
        <translation>模型类型 {workload:quoted} 来自更新的 Breakeven。请更新 Breakeven 后再运行。</translation>
    </message>
    <message>
        <source>The worst mistake: {mistake}</source>
        <translation>影响最大的错误：{mistake}</translation>
    </message>
    <message>
        <source>The {workload} has no images to augment. Turn augment off.</source>
        <translation>{workload} 没有图像可做数据增强。请关闭 augment。</translation>
    </message>
    <message>
        <source>The {workload} needs a width of at least {least}, not {width}.</source>
        <translation>{workload} 的宽度至少为 {least}，而不能是 {width}。</translation>
    </message>
    <message>
        <source>The {workload} needs images of at least {least}×{least}; these are {height}×{width}.</source>
        <translation>{workload} 需要至少 {least}×{least} 的图像，而这些图像是 {height}×{width}。</translation>
    </message>
    <message>
        <source>The {workload} needs labels, and this data has none. Choose labelled data or the autoencoder.</source>
        <translation>{workload} 需要标签，而这份数据没有。请选择带标签的数据，或改用自编码器。</translation>
    </message>
    <message>
        <source>There is no break-even in this range</source>
        <translation>此范围内没有持平点</translation>
    </message>
    <message>
        <source>There is no call {call:quoted}.</source>
        <translation>没有名为 {call:quoted} 的调用。</translation>
    </message>
    <message>
        <source>There is no command {word:quoted}. {suggestion}</source>
        <translation>没有命令 {word:quoted}。{suggestion}</translation>
    </message>
    <message>
        <source>There is no device opencl:{index}.</source>
        <translation>没有设备 opencl:{index}。</translation>
    </message>
    <message>
        <source>There is no encoding {name:quoted}. Try gbk, big5, shift_jis, windows-1252 or utf-16le.</source>
        <translation>没有编码 {name:quoted}。请尝试 gbk、big5、shift_jis、windows-1252 或 utf-16le。</translation>
    </message>
    <message>
        <source>There is no format version {version}.</source>
        <translation>不存在格式版本 {version}。</translation>
    </message>
    <message>
        <source>There is no key {key:quoted} in {path}. {suggestion}</source>
        <translation>{path} 中不支持键 {key:quoted}。{suggestion}</translation>
    </message>
    <message>
        <source>There is no key {key:quoted}. {suggestion}</source>
        <translation>不支持键 {key:quoted}。{suggestion}</translation>
    </message>
    <message>
        <source>There is no lesson {lesson}. Choose 1 to {lessons}, or a file.</source>
        <translation>没有课程 {lesson}。请选择 1 到 {lessons}，或一个文件。</translation>
    </message>
    <message>
        <source>There is no option {option:quoted}. {suggestion}</source>
        <translation>没有选项 {option:quoted}。{suggestion}</translation>
    </message>
    <message>
        <source>There is no recorded example {recording:quoted}.</source>
        <translation>没有名为 {recording:quoted} 的示例录像。</translation>
    </message>
    <message>
        <source>There is no setting {key:quoted}. {suggestion}</source>
        <translation>没有设置项 {key:quoted}。{suggestion}</translation>
    </message>
    <message>
        <source>There is no verdict on energy, because {meter} leaves out a part of what {contender} computes on.</source>
        <translation>能耗没有结论，因为 {meter} 没有涵盖 {contender} 用到的全部硬件。</translation>
    </message>
    <message>
        <source>There is no {file} in the folder {folder} over there. Copy the project to it, or correct folder=.</source>
        <translation>那台电脑的文件夹 {folder} 中没有 {file}。请把项目复制过去，或更正 folder=。</translation>
    </message>
    <message>
        <source>There is no {kind} chart of this file. Choose {kinds:or}.</source>
        <translation>这个文件没有 {kind} 图。请选择 {kinds:or}。</translation>
    </message>
    <message>
        <source>There is no {kind} chart to draw. {reason}</source>
        <translation>没有可画的 {kind} 图。{reason}</translation>
    </message>
    <message>
        <source>There is not enough memory for this input. Use fewer samples or a smaller file.</source>
        <translation>内存不足以处理此输入。请减少样本或换用较小的文件。</translation>
    </message>
    <message>
        <source>There was no time to try it. A larger budget would.</source>
        <translation>没有时间尝试它。加大时间预算即可尝试。</translation>
    </message>
    <message>
        <source>These are the images of {set}, so they get its class names.</source>
        <translation>这些是 {set} 的图像，因此使用它的类别名称。</translation>
    </message>
    <message>
        <source>These libraries are LibTorch {version}, and this Breakeven needs {needed}.</source>
        <translation>这些库是 LibTorch {version}，而此 Breakeven 需要 {needed}。</translation>
    </message>
    <message>
        <source>These operators fell back to the CPU, whose time is included: {operators}.</source>
        <translation>以下算子回退到了 CPU，其用时已计入：{operators}。</translation>
    </message>
    <message>
        <source>These settings make it {ratio:ratio}× faster</source>
        <translation>这些设置使速度达到原来的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>They are in colour.</source>
        <translation>图像是彩色的。</translation>
    </message>
    <message>
        <source>This Breakeven has no list for CUDA {version}. A package has one; from source, build with BREAKEVEN_TORCH=cuda12.</source>
        <translation>此 Breakeven 没有 CUDA {version} 的文件清单。安装包带有清单；从源码构建时，请使用 BREAKEVEN_TORCH=cuda12。</translation>
    </message>
    <message>
        <source>This build has CUDA {version}, but no NVIDIA driver is installed. If the computer has an NVIDIA card, install its driver.</source>
        <translation>此版本带有 CUDA {version}，但未安装 NVIDIA 驱动。如果本机有 NVIDIA 显卡，请安装其驱动。</translation>
    </message>
    <message>
        <source>This build has ROCm, but it finds no AMD card. Check the amdgpu driver.</source>
        <translation>此版本带有 ROCm，但找不到 AMD 显卡。请检查 amdgpu 驱动。</translation>
    </message>
    <message>
        <source>This build has no Qt, so it draws no charts. Open the file in a build with the window.</source>
        <translation>此版本不含 Qt，无法绘制图表。请用带窗口的版本打开该文件。</translation>
    </message>
    <message>
        <source>This computer has an Arm processor, and Windows emulates an x64 one for Breakeven. A program built for Arm may train much faster on this CPU.</source>
        <translation>这台电脑使用 Arm 处理器，Windows 为 Breakeven 模拟了 x64 处理器。为 Arm 构建的程序在这颗 CPU 上训练可能快得多。</translation>
    </message>
    <message>
        <source>This is a debug build, whose times mean little. Use a release build.</source>
        <translation>这是调试版本，用时参考价值不大。请使用发布版本。</translation>
    </message>
    <message>
        <source>This is not valid JSON: it holds zero bytes.</source>
        <translation>这不是有效的 JSON：其中含有值为零的字节。</translation>
    </message>
    <message>
        <source>This is not valid JSON: {detail}.</source>
        <translation>这不是有效的 JSON：{detail}。</translation>
    </message>
    <message>
        <source>This lesson needs {hardware}, which this computer lacks, and it offers no substitute.</source>
        <translation>本课程需要{hardware}，本机不具备，课程也没有提供替代实验。</translation>
    </message>
    <message>
        <source>This map has {cells} cells, past the limit of {limit}. Give fewer batch sizes or widths.</source>
        <translation>这张对比图有 {cells} 格，超过了 {limit} 格的上限。请少给几个批量大小或宽度。</translation>
    </message>
    <message>
        <source>This map was measured on {devices}. Its cells cannot be mixed with another device&apos;s; draw a new map.</source>
        <translation>这张对比图是在 {devices} 上测量的。它的格不能与其他设备的混在一起；请绘制新的对比图。</translation>
    </message>
    <message>
        <source>This map was measured on {machine}. Its cells cannot be mixed with this computer&apos;s; draw a new map.</source>
        <translation>这张对比图是在 {machine} 上测量的。它的格不能与本机的混在一起；请绘制新的对比图。</translation>
    </message>
    <message>
        <source>This model has one size. To vary it, put the word width in its call.</source>
        <translation>这个模型只有一种规模。要改变规模，请在调用中写上 width。</translation>
    </message>
    <message>
        <source>This needs about {needed:bytes} more in {folder}; {free:bytes} is free.</source>
        <translation>{folder} 还需要约 {needed:bytes} 的空间，而可用的只有 {free:bytes}。</translation>
    </message>
    <message>
        <source>This package trains in breakeven-helper only. Unset BREAKEVEN_ENGINE.</source>
        <translation>此安装包只能在 breakeven-helper 中训练。请取消 BREAKEVEN_ENGINE 的设置。</translation>
    </message>
    <message>
        <source>This processor has no {precision} arithmetic, so {contender} converts every number and gains nothing. Use fp32.</source>
        <translation>此处理器不支持 {precision} 运算，所以 {contender} 要转换每个数，并不会变快。请使用 fp32。</translation>
    </message>
    <message>
        <source>This program is started by Breakeven, and reads its protocol.</source>
        <translation>此程序由 Breakeven 启动，并按其协议读取输入。</translation>
    </message>
    <message>
        <source>This system&apos;s OpenSSL offers no MD5, so downloads cannot be checked. Open a local copy of the data.</source>
        <translation>本系统的 OpenSSL 不提供 MD5，无法校验下载内容。请打开数据的本地副本。</translation>
    </message>
    <message>
        <source>This would log in to {site} and run programs there, which you have not allowed. If you trust the file that names it, add --trust-model.</source>
        <translation>这会登录 {site} 并在那里运行程序，而你还没有允许。如果你信任指定它的文件，请加上 --trust-model。</translation>
    </message>
    <message>
        <source>This would run the code of {file}, which you have not allowed. If you trust it, add --trust-model, or choose it under My model in the window. It runs with your rights, in no sandbox.</source>
        <translation>这会运行 {file} 的代码，而你还没有允许。如果你信任它，请加上 --trust-model，或在窗口的“我的模型”中选择它。它会以你的权限运行，没有沙箱。</translation>
    </message>
    <message>
        <source>Those are the devices of the PyTorch in {python}.</source>
        <translation>这些是 {python} 中的 PyTorch 的设备。</translation>
    </message>
    <message>
        <source>Those of another computer, named as for ssh. The keys python and launch may follow, as in a SPEC.</source>
        <translation>另一台电脑的设备，名称按 ssh 的写法。后面可以像 SPEC 那样加上 python 和 launch 键。</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>Three ways to the same losses. textbook is the loop as tutorials write it. tuned adds resident data, a fused optimizer and the best thread count. fastest plans or compiles the whole step once, for the best kernels of this device.</source>
        <translation>三种方案得到的损失相同。textbook 是教程写法。tuned 让数据常驻设备，并使用融合优化器和最佳线程数。fastest 把整个训练步一次性规划或编译好，使用最适合该设备的计算内核。</translation>
    </message>
    <message>
        <source>Time limit (s)</source>
        <translation>时间上限（秒）</translation>
    </message>
    <message>
        <source>Time per epoch</source>
        <translation>每轮用时</translation>
    </message>
    <message>
        <source>Time per sample does not hold from {least:count} to {most:count} samples: on {contender} it grows {ratio:ratio}×.</source>
        <translation>从 {least:count} 到 {most:count} 个样本，每个样本的用时并非不变：在 {contender} 上增至 {ratio:ratio} 倍。</translation>
    </message>
    <message>
        <source>Time per sample does not hold from {least:count} to {most:count} samples: on {contender} it shrinks {ratio:ratio}×.</source>
        <translation>从 {least:count} 到 {most:count} 个样本，每个样本的用时并非不变：在 {contender} 上缩短为原来的 1/{ratio:ratio}。</translation>
    </message>
    <message>
        <source>Time per sample holds from {least:count} to {most:count} samples, within {share:percent}.</source>
        <translation>从 {least:count} 到 {most:count} 个样本，每个样本的用时保持不变，相差在 {share:percent} 以内。</translation>
    </message>
    <message>
        <source>Timed honestly, {contender} takes {time:seconds} per epoch.</source>
        <translation>如实计时，{contender} 每轮用时 {time:seconds}。</translation>
    </message>
    <message>
        <source>Times wrongly on purpose, for teaching. The figure is marked and gets no verdict.</source>
        <translation>为教学而故意错误计时。所得数字会加上标记，且不给出结论。</translation>
    </message>
    <message>
        <source>Timing mistake</source>
        <translation>计时错误</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>To add DirectML, install Python 3.12, run these two commands, and restart Breakeven:</source>
        <translation>要添加 DirectML，请安装 Python 3.12，运行下面两条命令，然后重启 Breakeven：</translation>
    </message>
    <message>
        <source>To save into, or to add from in place of the network.</source>
        <translation>保存到的文件夹，或代替网络作为来源的文件夹。</translation>
    </message>
    <message>
        <source>Token numbers</source>
        <translation>词元索引</translation>
    </message>
    <message>
        <source>Too little memory was free to try it beside the others.</source>
        <translation>可用内存太少，无法与其他改动同时尝试。</translation>
    </message>
    <message>
        <source>Total with start-up</source>
        <translation>总用时（含启动）</translation>
    </message>
    <message>
        <source>Train every epoch, not a sample.</source>
        <translation>完整训练每一轮，而不是抽样。</translation>
    </message>
    <message>
        <source>Transformer</source>
        <translation>Transformer</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>试验次数</translation>
    </message>
    <message>
        <source>Tried and not kept: {moves:and}</source>
        <translation>试过但未保留：{moves:and}</translation>
    </message>
    <message>
        <source>Trying one batch on {file}</source>
        <translation>正在用一个批量试运行 {file}</translation>
    </message>
    <message>
        <source>Trying the libraries</source>
        <translation>正在试用这些库</translation>
    </message>
    <message>
        <source>Trying the pace of {contender}</source>
        <translation>正在试测 {contender} 的速度</translation>
    </message>
    <message>
        <source>Trying {moves:and}</source>
        <translation>正在尝试{moves:and}</translation>
    </message>
    <message>
        <source>Tuned for speed</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Tuning is for one computer at a time. Name only that one&apos;s devices.</source>
        <translation>调优一次只针对一台电脑。请只指定那一台的设备。</translation>
    </message>
    <message>
        <source>Tuning matrix products for opencl:{index} (first use only)</source>
        <translation>正在为 opencl:{index} 调优矩阵乘法（仅首次使用时）</translation>
    </message>
    <message>
        <source>Tuning was skipped, which may understate this device several times over.</source>
        <translation>已跳过调优，测得的速度可能只有该设备实际水平的几分之一。</translation>
    </message>
    <message>
        <source>Turned {pictures:#picture} upright, by the orientation in EXIF.</source>
        <translation>已按 EXIF 中的方向把 {pictures:count} 张图片转正。</translation>
    </message>
    <message>
        <source>Unless marked: {title} · {settings}</source>
        <translation>除标注外：{title} · {settings}</translation>
    </message>
    <message>
        <source>Unpacking PyTorch</source>
        <translation>正在解压 PyTorch</translation>
    </message>
    <message>
        <source>Unpacking {file}</source>
        <translation>正在解压 {file}</translation>
    </message>
    <message>
        <source>Use its OpenCL route.</source>
        <translation>请使用它的 OpenCL 途径。</translation>
    </message>
    <message>
        <source>Use the CUDA 12 build.</source>
        <translation>请使用 CUDA 12 版本。</translation>
    </message>
    <message>
        <source>Use the dark theme.</source>
        <translation>使用深色主题。</translation>
    </message>
    <message>
        <source>Validation and inference take {share:percent} in all.</source>
        <translation>验证与推理共占 {share:percent}。</translation>
    </message>
    <message>
        <source>Validation, inference</source>
        <translation>验证与推理</translation>
    </message>
    <message>
        <source>Vary input size</source>
        <translation>可变输入尺寸</translation>
    </message>
    <message>
        <source>Waiting for data</source>
        <translation>等待数据</translation>
    </message>
    <message>
        <source>Waiting in the queue of {host}</source>
        <translation>正在 {host} 的队列中等待</translation>
    </message>
    <message>
        <source>Warming up {contender}</source>
        <translation>正在预热 {contender}</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>What the slowest rank waits for the gradients in each step, after its own backward pass.</source>
        <translation>最慢的 rank 在每一步中完成自己的反向传播之后等待梯度的时间。</translation>
    </message>
    <message>
        <source>Where not all samples are used: the first ones, or ones drawn from the whole file.</source>
        <translation>不使用全部样本时：取最前面的，还是从整个文件中抽取。</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>Width {width} at batch {batch} needs about {needed:bytes} of memory on {place}; {free:bytes} is free. Try {remedies}.</source>
        <translation>宽度 {width}、批量 {batch} 需要约 {needed:bytes} 内存，而可用内存（{place}）只有 {free:bytes}。请尝试{remedies}。</translation>
    </message>
    <message>
        <source>Wins — {tallies:*; }.</source>
        <translation>获胜次数——{tallies:*；}。</translation>
    </message>
    <message>
        <source>With free data alone, the original step would be {ratio:ratio}× faster.</source>
        <translation>如果数据不花任何时间，一步的速度会达到原来的 {ratio:ratio} 倍。</translation>
    </message>
    <message>
        <source>With one contender there is nothing to break even with; the charts show its times.</source>
        <translation>只有一位选手，谈不上持平；图表显示的是它的用时。</translation>
    </message>
    <message>
        <source>With start-up, a loss of {loss:figure} takes {time:seconds} on {contender} and {rival_time:seconds} on {rival}.</source>
        <translation>算上启动，损失降到 {loss:figure} 在 {contender} 上需要 {time:seconds}，在 {rival} 上需要 {rival_time:seconds}。</translation>
    </message>
    <message>
        <source>With the time of its own work in each step.</source>
        <translation>以及它在每一步中自己的工作所用的时间。</translation>
    </message>
    <message>
        <source>With {move}, the model learns something else. {loss}</source>
        <translation>使用{move}后，模型学到的结果会不同。{loss}</translation>
    </message>
    <message>
        <source>a script keeps its own loop and data</source>
        <translation>脚本使用它自己的循环和数据</translation>
    </message>
    <message>
        <source>batches sliced from memory</source>
        <translation>直接从内存切出整批数据</translation>
    </message>
    <message>
        <source>channels last</source>
        <translation>通道置后（channels last）</translation>
    </message>
    <message>
        <source>compiling with torch.compile</source>
        <translation>用 torch.compile 编译</translation>
    </message>
    <message>
        <source>cpu is named twice. For several processes on it, add parallel=ddp.</source>
        <translation>cpu 出现了两次。要在它上面使用多个进程，请加上 parallel=ddp。</translation>
    </message>
    <message>
        <source>four times the batch</source>
        <translation>四倍的批量大小</translation>
    </message>
    <message>
        <source>libtorch is built in. python uses your own Python and PyTorch. auto is libtorch, except beside another computer or DDP, which train only in Python.</source>
        <translation>libtorch 是内置的。python 使用你自己的 Python 和 PyTorch。auto 即 libtorch，但另一台电脑和 DDP 只能用 Python 训练，与它们同场比赛时 auto 即 python。</translation>
    </message>
    <message>
        <source>no loader workers</source>
        <translation>不用加载进程</translation>
    </message>
    <message>
        <source>only Python can train this</source>
        <translation>这只能用 Python 训练</translation>
    </message>
    <message>
        <source>parallel=ddp works on cpu and cuda, not on {device}.</source>
        <translation>parallel=ddp 适用于 cpu 和 cuda，不适用于 {device}。</translation>
    </message>
    <message>
        <source>patched</source>
        <translation>已修改</translation>
    </message>
    <message>
        <source>pinned memory</source>
        <translation>锁页内存</translation>
    </message>
    <message>
        <source>single drives all devices from one process. ddp gives each a process, with PyTorch&apos;s torchrun and DistributedDataParallel.</source>
        <translation>single 用一个进程驱动所有设备。ddp 通过 PyTorch 的 torchrun 和 DistributedDataParallel 为每个设备使用一个进程。</translation>
    </message>
    <message>
        <source>ssh could not reach {host}: {cause}</source>
        <translation>ssh 无法连接到 {host}：{cause}</translation>
    </message>
    <message>
        <source>ssh knows no computer named {host}. Check the name, and ssh&apos;s own configuration.</source>
        <translation>ssh 找不到名为 {host} 的电脑。请检查名称和 ssh 自己的配置。</translation>
    </message>
    <message>
        <source>the samples kept in memory</source>
        <translation>样本保存在内存中</translation>
    </message>
    <message>
        <source>the script trains without a DataLoader, or on an IterableDataset</source>
        <translation>脚本的训练没有使用 DataLoader，或使用的是 IterableDataset</translation>
    </message>
    <message>
        <source>the script&apos;s arithmetic could not be changed</source>
        <translation>无法更改脚本的运算精度</translation>
    </message>
    <message>
        <source>the script&apos;s optimizer has no fused form</source>
        <translation>脚本的优化器没有融合形式</translation>
    </message>
    <message>
        <source>through {route}</source>
        <translation>通过 {route}</translation>
    </message>
    <message>
        <source>workers that stay between epochs</source>
        <translation>加载进程在各轮之间保持运行</translation>
    </message>
    <message>
        <source>{cause} Before that it started {program:quoted}, which may not write to your folders in a race. Run that command yourself first.</source>
        <translation>{cause}在此之前它启动了 {program:quoted}，而比赛中该程序不能写入你的文件夹。请先自己运行那条命令。</translation>
    </message>
    <message>
        <source>{computers:and}</source>
        <translation>{computers:and}</translation>
    </message>
    <message>
        <source>{computer} and {other} are about as fast</source>
        <translation>{computer} 与 {other} 的速度差不多</translation>
    </message>
    <message>
        <source>{computer} is {ratio:ratio}× faster than {other}</source>
        <translation>{computer} 的速度是 {other} 的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>{contender} has no single device in the same engine to compare with; add one to see its scaling.</source>
        <translation>{contender} 没有使用同一引擎的单个设备可供比较；添加一个即可看到扩展效果。</translation>
    </message>
    <message>
        <source>{contender} wins {regions:*, }, and {last_region}.</source>
        <translation>{contender} 在以下情况获胜：{regions:*；}；以及{last_region}。</translation>
    </message>
    <message>
        <source>{contender} wins {region}.</source>
        <translation>{contender} 在以下情况获胜：{region}。</translation>
    </message>
    <message>
        <source>With {change}, {contender} is no faster</source>
        <translation>改用{change}后，{contender} 并没有变快</translation>
    </message>
    <message>
        <source>A Python with PyTorch on the other computer. Without it, Breakeven searches for one.</source>
        <translation>另一台电脑上带 PyTorch 的 Python。不填则由 Breakeven 查找。</translation>
    </message>
    <message>
        <source>A command to put in front on the other computer, such as srun --gres=gpu:1.</source>
        <translation>在另一台电脑上放在前面的命令，例如 srun --gres=gpu:1。</translation>
    </message>
    <message>
        <source>A contender, as DEVICE[,key=value…]; repeat for each. Devices: cpu, gpu, cuda:N, mps, xpu:N, opencl:N, dml:N, or several joined by +. DEVICE@HOST is on another computer. Keys:</source>
        <translation>一个选手，写作 DEVICE[,key=value…]；每个选手重复一次。设备：cpu、gpu、cuda:N、mps、xpu:N、opencl:N、dml:N，或用 + 连接的多个设备。DEVICE@HOST 表示在另一台电脑上。键：</translation>
    </message>
    <message>
        <source>With {change}, {contender} is {ratio:ratio}× faster</source>
        <translation>改用{change}后，{contender} 的速度是原来的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>With {change}, {contender} is {ratio:ratio}× slower</source>
        <translation>改用{change}后，{contender} 的用时是原来的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>With {path} there are more than {limit:count} files. Choose the folder of the results.</source>
        <translation>算上 {path}，文件超过了 {limit:count} 个。请选择存放结果的文件夹。</translation>
    </message>
    <message>
        <source>Without a GPU, these mistakes do not show</source>
        <translation>没有 GPU，这些错误显现不出来</translation>
    </message>
    <message>
        <source>Work meant for {meant} ran on {device}.</source>
        <translation>本应在 {meant} 上进行的计算在 {device} 上运行了。</translation>
    </message>
    <message>
        <source>Workers that prepare batches ahead of the training.</source>
        <translation>在训练用到之前提前准备批量的进程数。</translation>
    </message>
    <message>
        <source>Workload</source>
        <translation>模型类型</translation>
    </message>
    <message>
        <source>Your name for this result.</source>
        <translation>你给这个结果起的名字。</translation>
    </message>
    <message>
        <source>Your own PyTorch model, as FILE.py, FILE.py:CALL or MODULE:CALL. The word width in CALL stands for the model width.</source>
        <translation>你自己的 PyTorch 模型，写作 FILE.py、FILE.py:CALL 或 MODULE:CALL。CALL 中的 width 代表模型宽度。</translation>
    </message>
    <message>
        <source>Your own model runs in PyTorch. Breakeven can set one up in your data folder: run &apos;breakeven-cli pytorch add&apos;, or choose Set up PyTorch in the Help menu. {cause}</source>
        <translation>你自己的模型需要在 PyTorch 中运行。Breakeven 可以在你的数据文件夹中安装一份：运行“breakeven-cli pytorch add”，或在“帮助”菜单中选择“安装 PyTorch”。{cause}</translation>
    </message>
    <message>
        <source>Your own model trains in your own PyTorch.</source>
        <translation>你自己的模型在你自己的 PyTorch 中训练。</translation>
    </message>
    <message>
        <source>a GPU</source>
        <translation>一块 GPU</translation>
    </message>
    <message>
        <source>a built-in model</source>
        <translation>内置模型</translation>
    </message>
    <message>
        <source>a fused optimizer</source>
        <translation>融合优化器</translation>
    </message>
    <message>
        <source>a job of 400 TB did not fail</source>
        <translation>400 TB 的任务竟然没有失败</translation>
    </message>
    <message>
        <source>a list in [ ]</source>
        <translation>写在 [ ] 中的列表</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>a prepared step has a fused optimizer</source>
        <translation>预先准备的训练步使用融合优化器</translation>
    </message>
    <message>
        <source>a prepared step runs on one device</source>
        <translation>预先准备的训练步只能在一个设备上运行</translation>
    </message>
    <message>
        <source>a prepared step takes inputs of one size</source>
        <translation>预先准备的训练步只接受一种尺寸的输入</translation>
    </message>
    <message>
        <source>a record in { }</source>
        <translation>写在 { } 中的记录</translation>
    </message>
    <message>
        <source>a single value</source>
        <translation>单个值</translation>
    </message>
    <message>
        <source>a smaller width, batch size and sample count</source>
        <translation>减小宽度、批量大小和样本数</translation>
    </message>
    <message>
        <source>a whole number from 0 up</source>
        <translation>不小于 0 的整数</translation>
    </message>
    <message>
        <source>about right</source>
        <translation>大致准确</translation>
    </message>
    <message>
        <source>about {hours:.1f} h left</source>
        <translation>还剩约 {hours:.1f} 小时</translation>
    </message>
    <message>
        <source>about {minutes:.0f} min left</source>
        <translation>还剩约 {minutes:.0f} 分钟</translation>
    </message>
    <message>
        <source>about {seconds:.0f} s left</source>
        <translation>还剩约 {seconds:.0f} 秒</translation>
    </message>
    <message>
        <source>add or remove. Without one, it says how things stand.</source>
        <translation>add 或 remove。不写则显示当前状态。</translation>
    </message>
    <message>
        <source>add, remove, or save for other computers.</source>
        <translation>add、remove，或用 save 保存给其他电脑。</translation>
    </message>
    <message>
        <source>agrees with the CPU: {workload}</source>
        <translation>与 CPU 一致：{workload}</translation>
    </message>
    <message>
        <source>an NVIDIA GPU with CUDA</source>
        <translation>一块支持 CUDA 的 NVIDIA GPU</translation>
    </message>
    <message>
        <source>arithmetic</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>as asked</source>
        <translation>按照要求</translation>
    </message>
    <message>
        <source>at batch {batches:* and }</source>
        <translation>批量为 {batches:*、}</translation>
    </message>
    <message>
        <source>at every batch</source>
        <translation>批量任意</translation>
    </message>
    <message>
        <source>at every measured batch</source>
        <translation>批量为任一已测值</translation>
    </message>
    <message>
        <source>at full batch the regression&apos;s points sit on the device</source>
        <translation>全批量时，回归的数据点已在设备上</translation>
    </message>
    <message>
        <source>at width {width}</source>
        <translation>且宽度为 {width}</translation>
    </message>
    <message>
        <source>at widths {least} to {most}</source>
        <translation>且宽度为 {least} 到 {most}</translation>
    </message>
    <message>
        <source>augmented</source>
        <translation>数据增强</translation>
    </message>
    <message>
        <source>augmented batches are built on the host</source>
        <translation>经数据增强的批量是在主机上组装的</translation>
    </message>
    <message>
        <source>bars</source>
        <translation>竖线</translation>
    </message>
    <message>
        <source>batch {batch}</source>
        <translation>批量 {batch}</translation>
    </message>
    <message>
        <source>because loader workers would run in a rival&apos;s turn</source>
        <translation>因为加载进程会在轮到对手时运行</translation>
    </message>
    <message>
        <source>because they do not fit in memory together</source>
        <translation>因为内存无法同时容纳它们</translation>
    </message>
    <message>
        <source>belongs to another version of Breakeven</source>
        <translation>属于另一个版本的 Breakeven</translation>
    </message>
    <message>
        <source>beside another race</source>
        <translation>与另一场比赛同时运行</translation>
    </message>
    <message>
        <source>bf16</source>
        <translation>bf16</translation>
    </message>
    <message>
        <source>bf16 needs compute capability 8 or more, so it ran in fp32</source>
        <translation>bf16 需要计算能力不低于 8，因此以 fp32 运行</translation>
    </message>
    <message>
        <source>binary cross-entropy</source>
        <translation>二元交叉熵</translation>
    </message>
    <message>
        <source>budget must be a number of seconds, not {budget:quoted}.</source>
        <translation>budget 必须是秒数，而不是 {budget:quoted}。</translation>
    </message>
    <message>
        <source>budget must be from 0.1 to {limit:count} seconds, not {budget}.</source>
        <translation>budget 必须是 0.1 到 {limit:count} 秒，而不是 {budget}。</translation>
    </message>
    <message>
        <source>builtin, mnist, fashion-mnist, cifar-10, or a file, folder or archive of images. For the transformer, builtin or a text file.</source>
        <translation>builtin、mnist、fashion-mnist、cifar-10，或者装有图像的文件、文件夹或压缩包。Transformer 使用 builtin 或文本文件。</translation>
    </message>
    <message>
        <source>builtin, mnist, fashion-mnist, or an IDX or CSV file or folder.</source>
        <translation>builtin、mnist、fashion-mnist，或 IDX、CSV 文件或文件夹。</translation>
    </message>
    <message>
        <source>closed its output</source>
        <translation>关闭了输出</translation>
    </message>
    <message>
        <source>commas</source>
        <translation>逗号</translation>
    </message>
    <message>
        <source>No break-even was found in this range: {contender} beats {rival} in no cell, but 1 of them is unclear.</source>
        <translation>此范围内未找到持平点：{contender} 没有在任何一格中胜过 {rival}，但其中 1 格的结果尚不确定。</translation>
    </message>
    <message>
        <source>100 epochs take {time:seconds} on {computer}, and {other_time:seconds} on {other}.</source>
        <translation>训练 100 轮，{computer} 需要 {time:seconds}，{other} 需要 {other_time:seconds}。</translation>
    </message>
    <message>
        <source>A GPU cannot help with that.</source>
        <translation>GPU 对此无能为力。</translation>
    </message>
    <message>
        <source>A map varies the batch size and the width, which a script sets itself. Map only its model, with --model.</source>
        <translation>对比图要改变批量大小和宽度，而脚本自己设定它们。请用 --model 只绘制它的模型。</translation>
    </message>
    <message>
        <source>A process each (DDP)</source>
        <translation>每个设备一个进程（DDP）</translation>
    </message>
    <message>
        <source>A saved result leaves out the path in {text:quoted}. Name the script again, with its whole arguments and its folder.</source>
        <translation>保存的结果省略了 {text:quoted} 中的路径。请重新指定脚本，并给出完整的参数和文件夹。</translation>
    </message>
    <message>
        <source>A surprise: the lesson expected “{expected:term}”. What was measured is what counts.</source>
        <translation>出乎意料：课程预期的是“{expected:term}”。以实测结果为准。</translation>
    </message>
    <message>
        <source>A training script or notebook to race, with its own arguments after --. Or an experiment, result or map to start from: a file, or an id in the library.</source>
        <translation>要比赛的训练脚本或笔记本，它自己的参数写在 -- 之后。也可以是作为起点的实验、结果或对比图：一个文件，或记录库中的编号。</translation>
    </message>
    <message>
        <source>After the first trial: {verdict}</source>
        <translation>第一次试验之后：{verdict}</translation>
    </message>
    <message>
        <source>As in the script</source>
        <translation>与脚本相同</translation>
    </message>
    <message>
        <source>Breakeven has no option {option:quoted}. Write the script&apos;s own arguments after --.</source>
        <translation>Breakeven 没有选项 {option:quoted}。请把脚本自己的参数写在 -- 之后。</translation>
    </message>
    <message>
        <source>Checking whether the script repeats its own losses</source>
        <translation>正在检查脚本能否重现它自己的损失</translation>
    </message>
    <message>
        <source>Choose the script, a .py file or a notebook.</source>
        <translation>请选择脚本：一个 .py 文件或笔记本。</translation>
    </message>
    <message>
        <source>Code outside the model and the loader takes {share:percent} in all.</source>
        <translation>模型和加载器之外的代码共占 {share:percent}。</translation>
    </message>
    <message>
        <source>Copying to the device takes {share:percent} in all.</source>
        <translation>复制到设备共占 {share:percent}。</translation>
    </message>
    <message>
        <source>From the start of Python to the end of the first step.</source>
        <translation>从 Python 启动到第一步结束。</translation>
    </message>
    <message>
        <source>How many times to measure. The first trial is the whole race, and each further one is a short repeat in a new process. From three trials on, the interval predicts the next run. Automatic is 5, and 3 for a script.</source>
        <translation>测量的次数。第一次试验是完整的比赛，之后每次都是在新进程中的简短重复。从三次试验起，区间用于预测下一次运行。“自动”为 5 次，脚本为 3 次。</translation>
    </message>
    <message>
        <source>Interpolated between the cells of width {width}, the two speeds are equal near batch {batch:count} ({range}).</source>
        <translation>在宽度 {width} 的各格之间插值，两者速度在批量 {batch:count} 附近相等（{range}）。</translation>
    </message>
    <message>
        <source>Interpolated between the cells, the two speeds are equal near batch {batch:count} ({range}).</source>
        <translation>在各格之间插值，两者速度在批量 {batch:count} 附近相等（{range}）。</translation>
    </message>
    <message>
        <source>It was not recorded.</source>
        <translation>没有这一项的录像。</translation>
    </message>
    <message>
        <source>Its loss is missing or not a number from step {step} on, so its time may not be that of a real training.</source>
        <translation>从第 {step} 步起，它的损失缺失或不是数字，因此其用时可能不代表真实的训练。</translation>
    </message>
    <message>
        <source>Its start-up includes a download, which is kept for later starts.</source>
        <translation>它的启动时间包含一次下载；下载的内容会保留，供以后启动时使用。</translation>
    </message>
    <message>
        <source>Let a file run the model or script that it names. That runs its code with your rights, in no sandbox.</source>
        <translation>允许文件运行它所指定的模型或脚本。这会以你的权限运行其代码，没有沙箱。</translation>
    </message>
    <message>
        <source>LibTorch, unless the code is yours</source>
        <translation>LibTorch（你自己的代码除外）</translation>
    </message>
    <message>
        <source>Loading data</source>
        <translation>加载数据</translation>
    </message>
    <message>
        <source>Loading data takes {share:percent} in all.</source>
        <translation>加载数据共占 {share:percent}。</translation>
    </message>
    <message>
        <source>My script…</source>
        <translation>我的脚本…</translation>
    </message>
    <message>
        <source>No break-even was found in this range: {contender} beats {rival} in no cell, but {unclear} of them are unclear.</source>
        <translation>此范围内未找到持平点：{contender} 没有在任何一格中胜过 {rival}，但其中 {unclear} 格的结果尚不确定。</translation>
    </message>
    <message>
        <source>No break-even was found in this range: {contender} beats {rival} in no measured cell, but 1 of them is unclear.</source>
        <translation>此范围内未找到持平点：{contender} 没有在任何已测量的格中胜过 {rival}，但其中 1 格的结果尚不确定。</translation>
    </message>
    <message>
        <source>No break-even was found in this range: {contender} beats {rival} in no measured cell, but {unclear} of them are unclear.</source>
        <translation>此范围内未找到持平点：{contender} 没有在任何已测量的格中胜过 {rival}，但其中 {unclear} 格的结果尚不确定。</translation>
    </message>
    <message>
        <source>Only the first {steps:count} steps were seen. What the script does less often or later is not counted.</source>
        <translation>只看到了前 {steps:count} 步。脚本中更少发生或更晚发生的事情没有计入。</translation>
    </message>
    <message>
        <source>Other code</source>
        <translation>其他代码</translation>
    </message>
    <message>
        <source>Per step</source>
        <translation>每步</translation>
    </message>
    <message>
        <source>Plot the loss against time, as by default, or against steps.</source>
        <translation>以时间（默认）或训练步为横轴绘制损失。</translation>
    </message>
    <message>
        <source>Plot the loss on a logarithmic axis, as by default, or on a linear one.</source>
        <translation>用对数坐标（默认）或线性坐标绘制损失。</translation>
    </message>
    <message>
        <source>Save the lesson&apos;s run as JSON.</source>
        <translation>把这次课程的运行结果保存为 JSON。</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Saving takes {share:percent} in all.</source>
        <translation>保存共占 {share:percent}。</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Share of the time</source>
        <translation>时间占比</translation>
    </message>
    <message>
        <source>Some rounds were disturbed, so single epochs differ by another factor than the verdict, which compares round by round.</source>
        <translation>有些计时段受到了干扰，所以各轮用时之比与结论不同；结论是逐段比较得出的。</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>The backward pass takes {share:percent} in all.</source>
        <translation>反向传播共占 {share:percent}。</translation>
    </message>
    <message>
        <source>The end of an epoch was not seen, so the times leave out validation, saving and restarting workers. A longer time limit may reach it.</source>
        <translation>没有看到一轮的结束，因此用时不含验证、保存和重启加载进程。调高时间上限也许能看到。</translation>
    </message>
    <message>
        <source>The folder {folder}, in which the script is to run, is not there.</source>
        <translation>要运行脚本的文件夹 {folder} 不存在。</translation>
    </message>
    <message>
        <source>The forward pass takes {share:percent} in all.</source>
        <translation>前向传播共占 {share:percent}。</translation>
    </message>
    <message>
        <source>The lead is no larger because both wait for the data loader: {time:seconds} of each step on {contender}, {rival_time:seconds} on {rival}.</source>
        <translation>领先幅度不大，是因为双方都在等待数据加载：每一步中 {contender} 要等 {time:seconds}，{rival} 要等 {rival_time:seconds}。</translation>
    </message>
    <message>
        <source>The losses were not compared, because the contenders drew different random numbers.</source>
        <translation>没有比较损失，因为各选手抽取的随机数不同。</translation>
    </message>
    <message>
        <source>The mean step, with its share of what an epoch pays once, such as validation.</source>
        <translation>平均每步的用时，含每轮只发生一次的开销（如验证）所分摊的部分。</translation>
    </message>
    <message>
        <source>The optimizer takes {share:percent} in all.</source>
        <translation>优化器共占 {share:percent}。</translation>
    </message>
    <message>
        <source>The patch makes each step {ratio:ratio}× faster</source>
        <translation>这个补丁使每一步的速度达到原来的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>The script chooses another batch size or model on this contender, so its steps cannot be compared. Give it arguments that fix them.</source>
        <translation>脚本在这个选手上选用了不同的批量大小或模型，因此各步无法比较。请用参数把它们固定下来。</translation>
    </message>
    <message>
        <source>The script ended before the race did, and was started again off the clock.</source>
        <translation>脚本在比赛结束前就结束了，已在不计时的情况下重新启动。</translation>
    </message>
    <message>
        <source>The script has ended, so it is started again</source>
        <translation>脚本已结束，正在重新启动</translation>
    </message>
    <message>
        <source>The script may stop sooner.</source>
        <translation>脚本可能会提前停止。</translation>
    </message>
    <message>
        <source>The script names no GPU, and moving it there failed. Add .to(device) to its model and its data. {cause}</source>
        <translation>脚本没有指定 GPU，把它移过去也失败了。请给它的模型和数据加上 .to(device)。{cause}</translation>
    </message>
    <message>
        <source>The script&apos;s loop shows neither its epochs nor its length, so the whole job&apos;s time is not known.</source>
        <translation>从脚本的循环中看不出轮数和长度，因此不知道整个任务的用时。</translation>
    </message>
    <message>
        <source>The script&apos;s number of epochs is not known. Give it (--epochs) for the time of the whole job.</source>
        <translation>不知道脚本的轮数。给出轮数（--epochs）即可得到整个任务的用时。</translation>
    </message>
    <message>
        <source>The whole must be {wanted}, not {found:quoted}.</source>
        <translation>整个文件必须是{wanted}，而不是 {found:quoted}。</translation>
    </message>
    <message>
        <source>The words after -- are a script&apos;s arguments. Name the script before them.</source>
        <translation>-- 之后的内容是脚本的参数。请在它们之前指定脚本。</translation>
    </message>
    <message>
        <source>There the script waits for the work that it has given the device.</source>
        <translation>脚本在那里等待它交给设备的工作完成。</translation>
    </message>
    <message>
        <source>These parts of the notebook are not Python, and were skipped: {places:*; } ({count} in all).</source>
        <translation>笔记本的这些部分不是 Python，已跳过：{places:*；}（共 {count} 处）。</translation>
    </message>
    <message>
        <source>This computer has a GPU ({card}), but its PyTorch cannot use it. For a PyTorch that can, see https://pytorch.org/get-started/locally/</source>
        <translation>这台电脑有 GPU（{card}），但它的 PyTorch 无法使用。要安装能使用它的 PyTorch，请见 https://pytorch.org/get-started/locally/</translation>
    </message>
    <message>
        <source>This race is of a script already, so there is none to export.</source>
        <translation>这场比赛本身就是脚本，没有可导出的脚本。</translation>
    </message>
    <message>
        <source>This whole job of {epochs:#epoch} takes {times:and}.</source>
        <translation>整个任务（{epochs:count} 轮）的用时：{times:and}。</translation>
    </message>
    <message>
        <source>This whole job of {steps:count} steps takes {times:and}.</source>
        <translation>整个任务（{steps:count} 步）的用时：{times:and}。</translation>
    </message>
    <message>
        <source>This would run the script {file}, which you have not allowed. If you trust it, add --trust-model. It runs with your rights: Breakeven keeps an ordinary script off your files, but not a hostile one.</source>
        <translation>这会运行脚本 {file}，而你还没有允许。如果信任它，请加上 --trust-model。它以你的权限运行：Breakeven 能防止普通脚本改动你的文件，但防不住恶意脚本。</translation>
    </message>
    <message>
        <source>Timing the end of an epoch on {contender}</source>
        <translation>正在测量 {contender} 上一轮结束时的用时</translation>
    </message>
    <message>
        <source>Waiting for the device</source>
        <translation>等待设备</translation>
    </message>
    <message>
        <source>Waiting for the device takes {share:percent} in all.</source>
        <translation>等待设备共占 {share:percent}。</translation>
    </message>
    <message>
        <source>What really ran</source>
        <translation>实际运行的设置</translation>
    </message>
    <message>
        <source>Whole job</source>
        <translation>整个任务</translation>
    </message>
    <message>
        <source>With start-up counted, compiling pays after {epochs:#epoch}.</source>
        <translation>计入启动时间后，编译的开销在 {epochs:count} 轮后收回。</translation>
    </message>
    <message>
        <source>With the loss read at every step it seems to take {time:seconds}.</source>
        <translation>每步都读取损失时，看起来用时 {time:seconds}。</translation>
    </message>
    <message>
        <source>With {change}, it is {ratio:ratio}× faster than {contender}</source>
        <translation>使用{change}后，速度是 {contender} 的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>Without a wait it seems to take {time:seconds}.</source>
        <translation>不等待设备时，看起来用时 {time:seconds}。</translation>
    </message>
    <message>
        <source>Without a warm-up it seems to take {time:seconds}.</source>
        <translation>不预热时，看起来用时 {time:seconds}。</translation>
    </message>
    <message>
        <source>Your own code runs on the devices that your PyTorch has, and PyTorch has no OpenCL.</source>
        <translation>你自己的代码在你的 PyTorch 所支持的设备上运行，而 PyTorch 不支持 OpenCL。</translation>
    </message>
    <message>
        <source>Your whole training script runs unedited, in your own Python.</source>
        <translation>你的整个训练脚本不经修改，在你自己的 Python 中运行。</translation>
    </message>
    <message>
        <source>all of cell {cell}</source>
        <translation>第 {cell} 个单元格的全部</translation>
    </message>
    <message>
        <source>cell {cell}, line {line}</source>
        <translation>第 {cell} 个单元格第 {line} 行</translation>
    </message>
    <message>
        <source>could not start, because Smart App Control or another policy of Windows blocked an unsigned library (DLL)</source>
        <translation>无法启动，因为智能应用控制或 Windows 的其他策略阻止了未签名的库（DLL）</translation>
    </message>
    <message>
        <source>could not start, because a library (DLL) failed to load</source>
        <translation>无法启动，因为某个库（DLL）加载失败</translation>
    </message>
    <message>
        <source>could not start, because a library (DLL) is damaged or for another processor</source>
        <translation>无法启动，因为某个库（DLL）已损坏或是为其他处理器构建的</translation>
    </message>
    <message>
        <source>could not start, because a library (DLL) is missing</source>
        <translation>无法启动，因为缺少某个库（DLL）</translation>
    </message>
    <message>
        <source>could not start, because a library (DLL) is of another version</source>
        <translation>无法启动，因为某个库（DLL）的版本不符</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>已崩溃</translation>
    </message>
    <message>
        <source>crashed on an instruction that this processor lacks</source>
        <translation>因本处理器不支持某条指令而崩溃</translation>
    </message>
    <message>
        <source>crashed or was killed (signal {signal})</source>
        <translation>已崩溃或被终止（信号 {signal}）</translation>
    </message>
    <message>
        <source>crashed with a stack overflow</source>
        <translation>因栈溢出而崩溃</translation>
    </message>
    <message>
        <source>crashed with an access violation</source>
        <translation>因访问冲突而崩溃</translation>
    </message>
    <message>
        <source>cross-entropy</source>
        <translation>交叉熵</translation>
    </message>
    <message>
        <source>cuDNN autotuning</source>
        <translation>cuDNN 自动调优</translation>
    </message>
    <message>
        <source>cuDNN deterministic</source>
        <translation>cuDNN 确定性</translation>
    </message>
    <message>
        <source>cudnn-benchmark</source>
        <translation>cudnn-benchmark</translation>
    </message>
    <message>
        <source>data is empty. Choose builtin, a named set or a file.</source>
        <translation>data 为空。请选择 builtin、某个数据集名称或一个文件。</translation>
    </message>
    <message>
        <source>data on host</source>
        <translation>数据在主机上</translation>
    </message>
    <message>
        <source>debug build</source>
        <translation>调试版本</translation>
    </message>
    <message>
        <source>defaults</source>
        <translation>默认设置</translation>
    </message>
    <message>
        <source>deterministic</source>
        <translation>确定性算法</translation>
    </message>
    <message>
        <source>drawn from the whole file</source>
        <translation>从整个文件中抽取</translation>
    </message>
    <message>
        <source>en</source>
        <translation>zh-CN</translation>
    </message>
    <message>
        <source>ended with status {status}</source>
        <translation>已退出，状态码为 {status}</translation>
    </message>
    <message>
        <source>engine=python needs a Python with PyTorch, and none was found. Name one in the window or with BREAKEVEN_PYTHON.</source>
        <translation>engine=python 需要装有 PyTorch 的 Python，但没有找到。请在窗口中或用 BREAKEVEN_PYTHON 指定一个。</translation>
    </message>
    <message>
        <source>epoch {epoch} of {epochs}, {time_left}</source>
        <translation>第 {epoch}/{epochs} 轮，{time_left}</translation>
    </message>
    <message>
        <source>exactly 32,767</source>
        <translation>恰好 32,767</translation>
    </message>
    <message>
        <source>exchanging gradients between devices</source>
        <translation>设备间的梯度交换</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>极速</translation>
    </message>
    <message>
        <source>fetching data</source>
        <translation>取数据</translation>
    </message>
    <message>
        <source>finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>fixed overhead</source>
        <translation>固定开销</translation>
    </message>
    <message>
        <source>flattened input</source>
        <translation>输入展平</translation>
    </message>
    <message>
        <source>fp16</source>
        <translation>fp16</translation>
    </message>
    <message>
        <source>fp32 is exact single precision. tf32 needs a recent NVIDIA card. bf16 and fp16 use autocast, fp16 with loss scaling.</source>
        <translation>fp32 是严格的单精度。tf32 需要较新的 NVIDIA 显卡。bf16 和 fp16 使用 autocast，fp16 还使用损失缩放。</translation>
    </message>
    <message>
        <source>from batch {batch}</source>
        <translation>批量不小于 {batch}</translation>
    </message>
    <message>
        <source>from width {width} ({parameters:rough} parameters)</source>
        <translation>且宽度不小于 {width}（{parameters:count} 个参数）</translation>
    </message>
    <message>
        <source>full batch</source>
        <translation>全批量</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>融合优化器</translation>
    </message>
    <message>
        <source>grey input as three colours</source>
        <translation>灰度输入复制为三通道</translation>
    </message>
    <message>
        <source>half precision</source>
        <translation>半精度</translation>
    </message>
    <message>
        <source>held out</source>
        <translation>测试集</translation>
    </message>
    <message>
        <source>hexadecimal digits</source>
        <translation>十六进制数字</translation>
    </message>
    <message>
        <source>hung: it did not finish in {time:seconds}</source>
        <translation>卡住了，未能在 {time:seconds} 内完成</translation>
    </message>
    <message>
        <source>input as a sequence of rows</source>
        <translation>输入按行组成序列</translation>
    </message>
    <message>
        <source>input as it is</source>
        <translation>输入保持原样</translation>
    </message>
    <message>
        <source>input as token numbers</source>
        <translation>输入为词元索引</translation>
    </message>
    <message>
        <source>input must be one to four sizes such as 3x32x32, with at most {limit:count} values in all, not {text:quoted}.</source>
        <translation>input 必须是一到四个尺寸，例如 3x32x32，总共不超过 {limit:count} 个值，不能是 {text:quoted}。</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>it is a folder</source>
        <translation>它是文件夹</translation>
    </message>
    <message>
        <source>its changes to the model (lines: {lines})</source>
        <translation>对模型所做的修改（行号：{lines}）</translation>
    </message>
    <message>
        <source>its folder does not exist</source>
        <translation>所在的文件夹不存在</translation>
    </message>
    <message>
        <source>its images have another size.</source>
        <translation>其图像尺寸不同。</translation>
    </message>
    <message>
        <source>its labels are missing or do not match.</source>
        <translation>其标签缺失或不匹配。</translation>
    </message>
    <message>
        <source>its output number {number}</source>
        <translation>它的第 {number} 个输出</translation>
    </message>
    <message>
        <source>its pictures have no labels.</source>
        <translation>其中的图片没有标签。</translation>
    </message>
    <message>
        <source>its rounds contradict its verdict</source>
        <translation>计时段数据与结论矛盾</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>已略过</translation>
    </message>
    <message>
        <source>libcurl could not be started.</source>
        <translation>无法启动 libcurl。</translation>
    </message>
    <message>
        <source>loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>low-power mode</source>
        <translation>低功耗模式</translation>
    </message>
    <message>
        <source>mean absolute error</source>
        <translation>平均绝对误差</translation>
    </message>
    <message>
        <source>mean squared error</source>
        <translation>均方误差</translation>
    </message>
    <message>
        <source>mistimed: no wait</source>
        <translation>错误计时：不等待</translation>
    </message>
    <message>
        <source>mistimed: no warm up</source>
        <translation>错误计时：不预热</translation>
    </message>
    <message>
        <source>mistimed: read loss</source>
        <translation>错误计时：读取损失</translation>
    </message>
    <message>
        <source>model must be FILE.py, FILE.ipynb, either with :CALL, or MODULE:CALL, not {text:quoted}.</source>
        <translation>model 必须是 FILE.py、FILE.ipynb（二者都可加 :CALL）或 MODULE:CALL，不能是 {text:quoted}。</translation>
    </message>
    <message>
        <source>model, input, model-input and loss are for your own model, not for the {workload}.</source>
        <translation>model、input、model-input 和 loss 只用于你自己的模型，不适用于 {workload}。</translation>
    </message>
    <message>
        <source>no PyTorch</source>
        <translation>无 PyTorch</translation>
    </message>
    <message>
        <source>no clear winner: {count}</source>
        <translation>未分胜负：{count}</translation>
    </message>
    <message>
        <source>no settings of a newer Breakeven</source>
        <translation>没有来自更新版本 Breakeven 的设置</translation>
    </message>
    <message>
        <source>no verdict</source>
        <translation>无结论</translation>
    </message>
    <message>
        <source>not a number</source>
        <translation>非数值（NaN）</translation>
    </message>
    <message>
        <source>not compared</source>
        <translation>未比较</translation>
    </message>
    <message>
        <source>not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>on battery</source>
        <translation>电池供电</translation>
    </message>
    <message>
        <source>one after the other</source>
        <translation>依次运行</translation>
    </message>
    <message>
        <source>one device</source>
        <translation>单个设备</translation>
    </message>
    <message>
        <source>only CUDA and XPU devices use pinned memory</source>
        <translation>只有 CUDA 和 XPU 设备使用锁页内存</translation>
    </message>
    <message>
        <source>only CUDA devices use cuDNN</source>
        <translation>只有 CUDA 设备使用 cuDNN</translation>
    </message>
    <message>
        <source>only convolutions use cuDNN, and this model has none</source>
        <translation>只有卷积使用 cuDNN，而此模型没有卷积</translation>
    </message>
    <message>
        <source>opencl:{index} is out of memory: a tensor needs {needed:bytes}, with {used:bytes} of {total:bytes} in use and at most {largest:bytes} in one piece.</source>
        <translation>opencl:{index} 内存不足：一个张量需要 {needed:bytes}，而总共 {total:bytes} 中已用 {used:bytes}，单块最大为 {largest:bytes}。</translation>
    </message>
    <message>
        <source>other data ({samples:#sample}, sum {sum})</source>
        <translation>其他数据（{samples:count} 个样本，校验和 {sum}）</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>锁页内存</translation>
    </message>
    <message>
        <source>printed an endless line</source>
        <translation>输出了一行过长且没有换行的内容</translation>
    </message>
    <message>
        <source>printed something that is no reply: {line:quoted}</source>
        <translation>输出的内容不是应答：{line:quoted}</translation>
    </message>
    <message>
        <source>ran out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>random weights in place of the pretrained ones</source>
        <translation>用随机权重代替预训练权重</translation>
    </message>
    <message>
        <source>recovers from out of memory</source>
        <translation>内存不足后能恢复</translation>
    </message>
    <message>
        <source>repeats must be from 1 to 10, not {repeats}.</source>
        <translation>repeats 必须在 1 到 10 之间，而不是 {repeats}。</translation>
    </message>
    <message>
        <source>reported {reported:seconds} of {outside:seconds}</source>
        <translation>报告用时 {reported:seconds}，实际 {outside:seconds}</translation>
    </message>
    <message>
        <source>resident data</source>
        <translation>数据常驻设备</translation>
    </message>
    <message>
        <source>routes {routes:and}</source>
        <translation>调用方式 {routes:and}</translation>
    </message>
    <message>
        <source>running</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>sampled rounds</source>
        <translation>抽样计时段</translation>
    </message>
    <message>
        <source>save needs a folder, as in: cuda save E:/cuda</source>
        <translation>save 需要一个文件夹，例如：cuda save E:/cuda</translation>
    </message>
    <message>
        <source>script is for the workload script, not for the {workload}.</source>
        <translation>script 只用于工作负载 script，不能用于 {workload}。</translation>
    </message>
    <message>
        <source>seconds must be from 1 to {limit:count}, not {seconds}.</source>
        <translation>seconds 必须在 1 到 {limit:count} 之间，不能是 {seconds}。</translation>
    </message>
    <message>
        <source>seed {seed}</source>
        <translation>随机种子 {seed}</translation>
    </message>
    <message>
        <source>semicolons</source>
        <translation>分号</translation>
    </message>
    <message>
        <source>settings {settings:and}</source>
        <translation>设置 {settings:and}</translation>
    </message>
    <message>
        <source>single precision</source>
        <translation>单精度</translation>
    </message>
    <message>
        <source>skipped: {reason}</source>
        <translation>已跳过：{reason}</translation>
    </message>
    <message>
        <source>slept</source>
        <translation>曾休眠</translation>
    </message>
    <message>
        <source>spaces</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>speed-up {ratio:ratio}×, {interval}</source>
        <translation>加速比 {ratio:ratio}×，{interval}</translation>
    </message>
    <message>
        <source>standard</source>
        <translation>标准优化器</translation>
    </message>
    <message>
        <source>standard updates with many small operations, fused with one.</source>
        <translation>standard 用许多小算子更新参数，fused 只用一个。</translation>
    </message>
    <message>
        <source>standard, slide (16:9, large type) or paper (a journal&apos;s page width).</source>
        <translation>standard、slide（16:9，大字号）或 paper（期刊版心宽度）。</translation>
    </message>
    <message>
        <source>step {step:count}, {time_left}</source>
        <translation>第 {step:count} 步，{time_left}</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>stopped answering for {time:seconds}</source>
        <translation>已有 {time:seconds} 没有响应</translation>
    </message>
    <message>
        <source>tabs</source>
        <translation>制表符</translation>
    </message>
    <message>
        <source>taking turns</source>
        <translation>轮流运行</translation>
    </message>
    <message>
        <source>text in quotes</source>
        <translation>带引号的文本</translation>
    </message>
    <message>
        <source>tf32</source>
        <translation>tf32</translation>
    </message>
    <message>
        <source>the batch size</source>
        <translation>批量大小</translation>
    </message>
    <message>
        <source>the batch size {batch}</source>
        <translation>批量大小 {batch}</translation>
    </message>
    <message>
        <source>the choice of {parameters:count} parameters to update</source>
        <translation>要更新的 {parameters:count} 个参数</translation>
    </message>
    <message>
        <source>the computer</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>the data kept on the device</source>
        <translation>数据常驻设备</translation>
    </message>
    <message>
        <source>the data stays on the device, so there is no loader</source>
        <translation>数据常驻设备，因此没有数据加载器</translation>
    </message>
    <message>
        <source>the empty cell</source>
        <translation>空单元格</translation>
    </message>
    <message>
        <source>the fastest recipe</source>
        <translation>极速方案</translation>
    </message>
    <message>
        <source>the file&apos;s own loss</source>
        <translation>文件自带的损失函数</translation>
    </message>
    <message>
        <source>the first of its outputs</source>
        <translation>取它的第一个输出</translation>
    </message>
    <message>
        <source>the folder {folder:quoted}</source>
        <translation>文件夹{folder:quoted}</translation>
    </message>
    <message>
        <source>the freezing of {frozen:count} of {parameters:count} parameters</source>
        <translation>{parameters:count} 个参数中 {frozen:count} 个的冻结</translation>
    </message>
    <message>
        <source>the input shape</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>the input shape {shape}</source>
        <translation>输入形状 {shape}</translation>
    </message>
    <message>
        <source>the loss</source>
        <translation>损失函数</translation>
    </message>
    <message>
        <source>the loss {loss}</source>
        <translation>损失函数 {loss}</translation>
    </message>
    <message>
        <source>the model&apos;s arguments</source>
        <translation>模型的构造参数</translation>
    </message>
    <message>
        <source>the next job ran after: {error}</source>
        <translation>下一个任务正常运行，此前的错误：{error}</translation>
    </message>
    <message>
        <source>the next job went wrong: {detail}</source>
        <translation>下一个任务出错：{detail}</translation>
    </message>
    <message>
        <source>the number type {type}</source>
        <translation>数值类型 {type}</translation>
    </message>
    <message>
        <source>the optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>the optimizer {optimizer}</source>
        <translation>优化器 {optimizer}</translation>
    </message>
    <message>
        <source>the planned step computes in fp32</source>
        <translation>预先规划的训练步只以 fp32 计算</translation>
    </message>
    <message>
        <source>the planned step does not have this model&apos;s layers on this device</source>
        <translation>在该设备上，预先规划的训练步不支持此模型的某些层</translation>
    </message>
    <message>
        <source>the server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>the targets</source>
        <translation>目标值</translation>
    </message>
    <message>
        <source>the tuned recipe</source>
        <translation>调优方案</translation>
    </message>
    <message>
        <source>the value {value}</source>
        <translation>值 {value} </translation>
    </message>
    <message>
        <source>this LibTorch offers no CUDA graphs</source>
        <translation>此 LibTorch 不支持 CUDA Graphs</translation>
    </message>
    <message>
        <source>this route can neither plan nor record a step</source>
        <translation>这种调用方式既不能预先规划也不能捕获训练步</translation>
    </message>
    <message>
        <source>this route computes in fp32 only</source>
        <translation>这种调用方式只能以 fp32 计算</translation>
    </message>
    <message>
        <source>threads={threads} does not hold for matrix products: Apple&apos;s Accelerate chooses its own count. From macOS 15, threads=1 holds.</source>
        <translation>threads={threads} 对矩阵乘法无效：Apple 的 Accelerate 会自行决定线程数。从 macOS 15 起，threads=1 有效。</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>times fit an outside clock</source>
        <translation>计时与外部时钟相符</translation>
    </message>
    <message>
        <source>torch.compile failed ({cause})</source>
        <translation>torch.compile 失败（{cause}）</translation>
    </message>
    <message>
        <source>training data</source>
        <translation>训练集</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值 true 或 false</translation>
    </message>
    <message>
        <source>tuned</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>two GPUs</source>
        <translation>两块 GPU</translation>
    </message>
    <message>
        <source>two loader workers</source>
        <translation>两个加载进程</translation>
    </message>
    <message>
        <source>unclear</source>
        <translation>尚不确定</translation>
    </message>
    <message>
        <source>up to batch {batch}</source>
        <translation>批量不大于 {batch}</translation>
    </message>
    <message>
        <source>usage: breakeven-train EXPERIMENT.json</source>
        <translation>用法：breakeven-train EXPERIMENT.json</translation>
    </message>
    <message>
        <source>varying input size</source>
        <translation>输入尺寸可变</translation>
    </message>
    <message>
        <source>width {width}</source>
        <translation>宽度 {width}</translation>
    </message>
    <message>
        <source>{amount} ({name}{remark})</source>
        <translation>{amount}（{name}{remark}）</translation>
    </message>
    <message>
        <source>{archive} could not be unpacked: {cause}</source>
        <translation>无法解压 {archive}：{cause}</translation>
    </message>
    <message>
        <source>{asked:count} samples were asked for, but {data} has {images:#image}. Ask for no more than that.</source>
        <translation>要求 {asked:count} 个样本，但 {data} 只有 {images:count} 张图像。请不要超过这个数。</translation>
    </message>
    <message>
        <source>{asked:count} samples were asked for, but {data} has {pieces:#piece} of text. Ask for no more than that.</source>
        <translation>要求 {asked:count} 个样本，但 {data} 只有 {pieces:count} 段文本。请不要超过这个数。</translation>
    </message>
    <message>
        <source>{batches} {widths}</source>
        <translation>{batches}，{widths}</translation>
    </message>
    <message>
        <source>{call:quoted} is no call that can be used. Name one of the model&apos;s own classes, functions or variables, with plain values in brackets, as in Net(784, width, 10).</source>
        <translation>{call:quoted} 不是可用的调用。请写出模型自己的类、函数或变量，括号中只用普通的值，例如 Net(784, width, 10)。</translation>
    </message>
    <message>
        <source>{call} failed with OpenCL error {error} (out of memory).</source>
        <translation>{call} 失败，OpenCL 错误 {error}（内存不足）。</translation>
    </message>
    <message>
        <source>{call} failed with OpenCL error {error}.</source>
        <translation>{call} 失败，OpenCL 错误 {error}。</translation>
    </message>
    <message>
        <source>{card:figure} W of its {total:figure} W went to an idle graphics card. A laptop&apos;s would sleep if its meter were not being read.</source>
        <translation>它的 {total:figure} W 中有 {card:figure} W 用于空闲的显卡。如果不读取显卡的功耗传感器，笔记本电脑的显卡本会休眠。</translation>
    </message>
    <message>
        <source>{card} has compute capability {capability:.1f}, and this build of CUDA starts at {oldest:.1f}.</source>
        <translation>{card} 的计算能力为 {capability:.1f}，而此版本的 CUDA 最低需要 {oldest:.1f}。</translation>
    </message>
    <message>
        <source>{card} is present, and can use CUDA {version} once that is added: choose Add CUDA, or run the cuda command.</source>
        <translation>检测到 {card}，添加 CUDA {version} 后即可使用：请选择“添加 CUDA”，或运行 cuda 命令。</translation>
    </message>
    <message>
        <source>{card} is present, but this build of Breakeven has no CUDA. Use a package that offers Add CUDA, or build with BREAKEVEN_TORCH=cuda12. Both need driver 525 and compute capability 5.0.</source>
        <translation>检测到 {card}，但此版本的 Breakeven 不含 CUDA。请使用提供“添加 CUDA”的安装包，或用 BREAKEVEN_TORCH=cuda12 构建。两者都要求驱动版本不低于 525、计算能力不低于 5.0。</translation>
    </message>
    <message>
        <source>{cause} Its matrix library is far below what the cores can do.</source>
        <translation>{cause}它的矩阵库远未发挥出处理器核心的能力。</translation>
    </message>
    <message>
        <source>{cause} This result is not kept there, so save it yourself.</source>
        <translation>{cause}此结果不会存入其中，请自行保存。</translation>
    </message>
    <message>
        <source>{cause} Try a smaller width or batch size.</source>
        <translation>{cause} 请尝试减小宽度或批量大小。</translation>
    </message>
    <message>
        <source>{cause}. --help lists the options.</source>
        <translation>{cause}。--help 可列出选项。</translation>
    </message>
    <message>
        <source>{cause}. Nothing falls back to the CPU.</source>
        <translation>{cause}。不会回退到 CPU。</translation>
    </message>
    <message>
        <source>{characters:#character} of {kinds:count} kinds, cut into pieces of {length}. The last {pieces:#piece} are held out.</source>
        <translation>{characters:count} 个字符，共 {kinds:count} 种，每 {length} 个切成一段。最后 {pieces:count} 段留作测试集。</translation>
    </message>
    <message>
        <source>{checks} more have not run.
</source>
        <translation>还有 {checks} 项未运行。
</translation>
    </message>
    <message>
        <source>{choices:or}</source>
        <translation>{choices:or}</translation>
    </message>
    <message>
        <source>{contender} against {rival}: the times varied too much to call.</source>
        <translation>{contender} 对 {rival}：用时波动太大，无法判定。</translation>
    </message>
    <message>
        <source>{contender} also starts sooner, so it leads from the first step.</source>
        <translation>{contender} 启动也更快，因此从第一步起就领先。</translation>
    </message>
    <message>
        <source>{contender} and {rival} take about the same energy for an epoch ({joules} J and {rival_joules} J, by {meter}).</source>
        <translation>{contender} 和 {rival} 每轮的能耗大致相同（{joules} J 和 {rival_joules} J，由 {meter} 测得）。</translation>
    </message>
    <message>
        <source>{contender} beats {rival} in no cell.</source>
        <translation>{contender} 没有在任何一格中胜过 {rival}。</translation>
    </message>
    <message>
        <source>{contender} beats {rival} in no measured cell.</source>
        <translation>{contender} 没有在任何已测量的格中胜过 {rival}。</translation>
    </message>
    <message>
        <source>{contender} computes while its next operations are queued, so some of its arithmetic counts as fixed overhead.</source>
        <translation>{contender} 在后续算子排队的同时进行计算，所以它的一部分计算被算进了固定开销。</translation>
    </message>
    <message>
        <source>{contender} does best on: {race:term}</source>
        <translation>{contender} 最占优势的是：{race:term}</translation>
    </message>
    <message>
        <source>{contender} failed: {cause}</source>
        <translation>{contender} 失败：{cause}</translation>
    </message>
    <message>
        <source>{contender} first wins at “{race:term}”</source>
        <translation>{contender} 从“{race:term}”开始获胜</translation>
    </message>
    <message>
        <source>{contender} found its device started by earlier work, so a new program would take longer to start.</source>
        <translation>{contender} 所用的设备已由之前的任务启动，因此新程序的启动会更慢。</translation>
    </message>
    <message>
        <source>{contender} has {low:ratio} to {high:ratio} times the speed of {rival} (95% interval for the next run)</source>
        <translation>{contender} 的速度是 {rival} 的 {low:ratio} 至 {high:ratio} 倍（下一次运行的 95% 区间）</translation>
    </message>
    <message>
        <source>{contender} has {low:ratio} to {high:ratio} times the speed of {rival} (95% interval)</source>
        <translation>{contender} 的速度是 {rival} 的 {low:ratio} 至 {high:ratio} 倍（95% 区间）</translation>
    </message>
    <message>
        <source>{contender} is the fastest</source>
        <translation>{contender} 最快</translation>
    </message>
    <message>
        <source>{contender} is timed wrongly on purpose, and is not compared.</source>
        <translation>{contender} 是故意错误计时的，不参与比较。</translation>
    </message>
    <message>
        <source>{contender} is {ratio:ratio}× faster than {rival} ({interval}).</source>
        <translation>{contender} 的速度是 {rival} 的 {ratio:ratio} 倍（{interval}）。</translation>
    </message>
    <message>
        <source>{contender} is {ratio:ratio}× slower than {rival} ({interval}).</source>
        <translation>{contender} 的用时是 {rival} 的 {ratio:ratio} 倍（{interval}）。</translation>
    </message>
    <message>
        <source>{contender} led in all {trials} trials</source>
        <translation>{contender} 在全部 {trials} 次试验中都领先</translation>
    </message>
    <message>
        <source>{contender} loses the most time on {part}.</source>
        <translation>{contender} 在{part}上落后最多。</translation>
    </message>
    <message>
        <source>{contender} ran with PyTorch&apos;s defaults, which hold this processor back. Race it with recipe=tuned too.</source>
        <translation>{contender} 使用的是 PyTorch 的默认设置，没有发挥出这个处理器的性能。请再加上 recipe=tuned 比一比。</translation>
    </message>
    <message>
        <source>{contender} runs but does not learn: the CPU&apos;s loss fell by {share:percent} over the same steps. Its driver or library computes wrongly.</source>
        <translation>{contender} 能运行，但学不到东西：同样的步数内，CPU 的损失下降了 {share:percent}。它的驱动或库计算有误。</translation>
    </message>
    <message>
        <source>{contender} spends the most on {part}: {time:seconds} in a step of {step:seconds}.</source>
        <translation>{contender} 在{part}上用时最多：每步 {step:seconds}，其中{part}占 {time:seconds}。</translation>
    </message>
    <message>
        <source>{contender} starts its loader&apos;s workers anew in every epoch, as a DataLoader does, and that takes {time:seconds} each time.</source>
        <translation>{contender} 和 DataLoader 一样，每轮都重新启动加载进程，每次用时 {time:seconds}。</translation>
    </message>
    <message>
        <source>{contender} takes an estimated {time:seconds} per epoch.</source>
        <translation>{contender} 每轮用时估计为 {time:seconds}。</translation>
    </message>
    <message>
        <source>{contender} takes {joules} J for an epoch, by {meter}.</source>
        <translation>{contender} 每轮消耗 {joules} J，由 {meter} 测得。</translation>
    </message>
    <message>
        <source>{contender} takes {ratio:ratio}× less energy for an epoch than {rival} ({joules} J against {rival_joules} J, by {meter}).</source>
        <translation>{contender} 每轮的能耗是 {rival} 的 1/{ratio:ratio}（{joules} J 对 {rival_joules} J，由 {meter} 测得）。</translation>
    </message>
    <message>
        <source>{contender} takes {time:seconds} longer to start, and repays that after {epochs:#epoch}.</source>
        <translation>{contender} 启动要多花 {time:seconds}，{epochs:count} 轮后即可追回。</translation>
    </message>
    <message>
        <source>{contender} takes {time:seconds} longer to start, and repays that within the first epoch.</source>
        <translation>{contender} 启动要多花 {time:seconds}，第一轮之内即可追回。</translation>
    </message>
    <message>
        <source>{contender} takes {time:seconds} per epoch.</source>
        <translation>{contender} 每轮用时 {time:seconds}。</translation>
    </message>
    <message>
        <source>{contender} takes {time:seconds} per step.</source>
        <translation>{contender} 每步用时 {time:seconds}。</translation>
    </message>
    <message>
        <source>{contender} ties with {rival} (speed-up {ratio:ratio}×, {interval}).</source>
        <translation>{contender} 与 {rival} 持平（加速比 {ratio:ratio}×，{interval}）。</translation>
    </message>
    <message>
        <source>{contender} ties with {rival} in every cell.</source>
        <translation>{contender} 在每一格中都与 {rival} 持平。</translation>
    </message>
    <message>
        <source>{contender} ties with {rival} in every measured cell.</source>
        <translation>{contender} 在每个已测量的格中都与 {rival} 持平。</translation>
    </message>
    <message>
        <source>{contender} ties with {rival}.</source>
        <translation>{contender} 与 {rival} 持平。</translation>
    </message>
    <message>
        <source>{contender} trains at {achieved:figure} GFLOP/s. Its matrix library reaches {library:figure} and its cores {hardware:figure}, so the step runs at {share:percent} of the hardware&apos;s rate.</source>
        <translation>{contender} 的训练速度是 {achieved:figure} GFLOP/s。它的矩阵库能达到 {library:figure} GFLOP/s，处理器核心能达到 {hardware:figure} GFLOP/s，所以训练速度是硬件上限的 {share:percent}。</translation>
    </message>
    <message>
        <source>{contender} trains at {achieved:figure} GFLOP/s. Its matrix library reaches {library:figure}.</source>
        <translation>{contender} 的训练速度是 {achieved:figure} GFLOP/s。它的矩阵库能达到 {library:figure} GFLOP/s。</translation>
    </message>
    <message>
        <source>{contender} wins none of these races</source>
        <translation>{contender} 在这些比赛中都没有获胜</translation>
    </message>
    <message>
        <source>{contender}, estimated epoch</source>
        <translation>{contender}，估计每轮用时</translation>
    </message>
    <message>
        <source>{contender}, in all</source>
        <translation>{contender}，总计</translation>
    </message>
    <message>
        <source>{contender}, per epoch</source>
        <translation>{contender}，每轮</translation>
    </message>
    <message>
        <source>{cores:#core}</source>
        <translation>{cores:count} 核</translation>
    </message>
    <message>
        <source>{count} CPU processes</source>
        <translation>{count} 个 CPU 进程</translation>
    </message>
    <message>
        <source>{count} GPUs</source>
        <translation>{count} 块 GPU</translation>
    </message>
    <message>
        <source>{count} devices</source>
        <translation>{count} 个设备</translation>
    </message>
    <message>
        <source>{data} has folders whose names are not UTF-8, such as {example:quoted}, so splits cannot be told from classes. Name their encoding, as in --encoding gbk.</source>
        <translation>{data} 中有名称不是 UTF-8 的文件夹，例如{example:quoted}，因此分不清哪些是数据划分、哪些是类别。请指定编码，例如 --encoding gbk。</translation>
    </message>
    <message>
        <source>{data} has no training split. To use its test split, open {test_split}.</source>
        <translation>{data} 没有训练集。要使用其测试集，请打开 {test_split}。</translation>
    </message>
    <message>
        <source>{data} holds {pictures:#picture} in the format {format}, which is not read. Convert them to PNG or JPEG.</source>
        <translation>{data} 中有 {pictures:count} 张 {format} 格式的图片，这种格式无法读取。请转换为 PNG 或 JPEG。</translation>
    </message>
    <message>
        <source>{data} is sorted by class, so its first {count:count} samples hold only {seen} of its {classes} classes. Draw them from the whole file (--pick random).</source>
        <translation>{data} 按类别排序，所以前 {count:count} 个样本只包含 {classes} 个类别中的 {seen} 个。请从整个文件中抽取（--pick random）。</translation>
    </message>
    <message>
        <source>{data} needs {needed:bytes} of memory for its pixels; {free:bytes} is free. Use fewer images.</source>
        <translation>{data} 的像素需要 {needed:bytes} 内存，而可用的只有 {free:bytes}。请少用一些图像。</translation>
    </message>
    <message>
        <source>{devices} devices are not clearly faster than one, which is {share:percent} of perfect scaling.</source>
        <translation>{devices} 个设备没有明显快于单个设备，达到理想扩展效果的 {share:percent}。</translation>
    </message>
    <message>
        <source>{devices} devices are {ratio:ratio}× faster than one, which is {share:percent} of perfect scaling.</source>
        <translation>{devices} 个设备的速度是单个设备的 {ratio:ratio} 倍，达到理想扩展效果的 {share:percent}。</translation>
    </message>
    <message>
        <source>{devices} devices are {ratio:ratio}× slower than one, which is {share:percent} of perfect scaling.</source>
        <translation>{devices} 个设备的用时是单个设备的 {ratio:ratio} 倍，达到理想扩展效果的 {share:percent}。</translation>
    </message>
    <message>
        <source>{device} and {other} are one card, listed by two drivers. Join different cards.</source>
        <translation>{device} 和 {other} 是同一块显卡，只是由两个驱动分别列出。请组合不同的显卡。</translation>
    </message>
    <message>
        <source>{device} is named twice. Join different devices.</source>
        <translation>{device} 出现了两次。请组合不同的设备。</translation>
    </message>
    <message>
        <source>{device} is on another computer, which cannot be used here.</source>
        <translation>{device} 在另一台电脑上，这里不能使用。</translation>
    </message>
    <message>
        <source>{duplicates:#duplicate} counted once.</source>
        <translation>{duplicates:count} 份重复的结果只计一次。</translation>
    </message>
    <message>
        <source>{ending} (0x{code})</source>
        <translation>{ending}（0x{code}）</translation>
    </message>
    <message>
        <source>{ending} It last wrote: {line}</source>
        <translation>{ending}最后的输出：{line}</translation>
    </message>
    <message>
        <source>{files:#file}</source>
        <translation>{files:count} 个文件</translation>
    </message>
    <message>
        <source>{file}</source>
        <translation>{file}</translation>
    </message>
    <message>
        <source>{file} and {tables:#more table}</source>
        <translation>{file} 及另外 {tables:count} 个表格</translation>
    </message>
    <message>
        <source>{file} arrived with the wrong checksum, and was deleted. Try again.</source>
        <translation>下载的 {file} 校验和不对，已删除。请重试。</translation>
    </message>
    <message>
        <source>{file} changed while it was read.</source>
        <translation>{file} 在读取过程中被改动了。</translation>
    </message>
    <message>
        <source>{file} defines no {name:quoted}. Its models are: {models:and}.</source>
        <translation>{file} 没有定义 {name:quoted}。其中的模型有：{models:and}。</translation>
    </message>
    <message>
        <source>{file} does not start with an IDX or NumPy header. Download or copy it again.</source>
        <translation>{file} 的开头不是 IDX 或 NumPy 文件头。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} ended without a training step: its own process never called backward or an optimizer. To race only a model in it, use --model.</source>
        <translation>{file} 已结束，却没有训练过一步：它自己的进程从未调用 backward 或优化器。若只想比较其中的模型，请使用 --model。</translation>
    </message>
    <message>
        <source>{file} ends after three training steps or fewer, which is too few to time. Give it more epochs.</source>
        <translation>{file} 最多训练三步就结束了，步数太少，无法计时。请增加轮数。</translation>
    </message>
    <message>
        <source>{file} goes on after the {items} that its header promises, so one of the two is wrong.</source>
        <translation>{file} 在文件头声明的 {items}之后还有内容，因此文件头和内容必有一个不对。</translation>
    </message>
    <message>
        <source>{file} has a damaged NumPy header. Download or copy it again.</source>
        <translation>{file} 的 NumPy 文件头已损坏。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} has a header but no rows of pixels.</source>
        <translation>{file} 有表头，但没有像素行。</translation>
    </message>
    <message>
        <source>{file} has changed since it was opened. Start again.</source>
        <translation>{file} 在打开之后被修改过。请重新开始。</translation>
    </message>
    <message>
        <source>{file} has images of {channels}×{height}×{width} values; only grey ones and those with three colours are read.</source>
        <translation>{file} 的每张图像有 {channels}×{height}×{width} 个值；只能读取灰度图像和三通道彩色图像。</translation>
    </message>
    <message>
        <source>{file} has images of {height}×{width} pixels; each side must be from 1 to {limit}.</source>
        <translation>{file} 的图像为 {height}×{width} 像素；每边必须在 1 到 {limit} 之间。</translation>
    </message>
    <message>
        <source>{file} has more than {limit:count} different characters.</source>
        <translation>{file} 中不同的字符超过 {limit:count} 种。</translation>
    </message>
    <message>
        <source>{file} has more than {limit} different labels.</source>
        <translation>{file} 的标签超过 {limit} 种。</translation>
    </message>
    <message>
        <source>{file} has no rows of pixels in its first {lines:#line}. A table needs one image in each row; to train on a text, choose the transformer.</source>
        <translation>{file} 的前 {lines:count} 行中没有像素行。表格的每一行应是一张图像；要用文本训练，请选择 Transformer。</translation>
    </message>
    <message>
        <source>{file} has rows of {values} values, which make no square image.</source>
        <translation>{file} 每行有 {values} 个值，构不成正方形图像。</translation>
    </message>
    <message>
        <source>{file} has several models: {models:and}. Choose one, as in {file}:{example}.</source>
        <translation>{file} 中有多个模型：{models:and}。请选择一个，例如 {file}:{example}。</translation>
    </message>
    <message>
        <source>{file} has {characters:#character}, and the transformer needs at least {least}.</source>
        <translation>{file} 只有 {characters:count} 个字符，而 Transformer 至少需要 {least} 个。</translation>
    </message>
    <message>
        <source>{file} has {columns} columns that are not pixels. Keep only the labels.</source>
        <translation>{file} 有 {columns} 列不是像素。这些列中请只保留标签列。</translation>
    </message>
    <message>
        <source>{file} has {columns} columns, which is no square image with or without a label. Add a header such as label,1x1,1x2,… to give the size. A table of measurements is not read; to time your own model on such rows, use --model with --input.</source>
        <translation>{file} 有 {columns} 列，无论是否含标签，都构不成正方形图像。请添加 label,1x1,1x2,… 这样的表头来指明尺寸。测量值表格不会被读取；要在这类数据行上为自己的模型计时，请使用 --model 和 --input。</translation>
    </message>
    <message>
        <source>{file} has {dimensions:#dimension}; labels have 1 or 2, and images 2 to 4.</source>
        <translation>{file} 有 {dimensions:count} 个维度；标签应有 1 或 2 个，图像应有 2 到 4 个。</translation>
    </message>
    <message>
        <source>{file} has {dimensions} dimensions (byte 4); labels have 1 and images 3.</source>
        <translation>{file} 有 {dimensions} 个维度（第 4 字节）；标签应有 1 个，图像应有 3 个。</translation>
    </message>
    <message>
        <source>{file} has {pixels:#pixel} in each row, which make no square image. A column is probably missing.</source>
        <translation>{file} 每行有 {pixels:count} 个像素，构不成正方形图像。可能少了一列。</translation>
    </message>
    <message>
        <source>{file} holds Python objects in a pickle, which could run code when read. Save it as an array of numbers.</source>
        <translation>{file} 以 pickle 形式保存了 Python 对象，读取时可能运行代码。请把它存为数值数组。</translation>
    </message>
    <message>
        <source>{file} holds images where labels were expected.</source>
        <translation>{file} 中应是标签，实际却是图像。</translation>
    </message>
    <message>
        <source>{file} holds labels, not images. Open the images file or the folder.</source>
        <translation>{file} 中是标签，不是图像。请打开图像文件或所在文件夹。</translation>
    </message>
    <message>
        <source>{file} holds more than the limit of {limit:bytes} of text.</source>
        <translation>{file} 的文本超过了 {limit:bytes} 的上限。</translation>
    </message>
    <message>
        <source>{file} holds more than {limit:count} files. Choose the data set&apos;s own folder or file.</source>
        <translation>{file} 中的文件超过 {limit:count} 个。请选择数据集自己的文件夹或文件。</translation>
    </message>
    <message>
        <source>{file} holds no data set: no PNG, JPEG, BMP or Netpbm pictures, no IDX, NumPy or CIFAR images, and no table of pixels.</source>
        <translation>{file} 中没有数据集：没有 PNG、JPEG、BMP 或 Netpbm 图片，没有 IDX、NumPy 或 CIFAR 图像，也没有像素表格。</translation>
    </message>
    <message>
        <source>{file} holds nothing: its header has a size of 0.</source>
        <translation>{file} 没有内容：文件头中有一个尺寸为 0。</translation>
    </message>
    <message>
        <source>{file} holds values of the type {type:quoted}. Save it as an array of plain numbers.</source>
        <translation>{file} 中的值是 {type:quoted} 类型。请把它存为普通的数值数组。</translation>
    </message>
    <message>
        <source>{file} is a 7-Zip archive. Unpack it and open the folder.</source>
        <translation>{file} 是一个 7-Zip 压缩包。请解压后打开文件夹。</translation>
    </message>
    <message>
        <source>{file} is a Git LFS pointer. Fetch the real file with &apos;git lfs pull&apos;.</source>
        <translation>{file} 是一个 Git LFS 指针。请用“git lfs pull”获取真正的文件。</translation>
    </message>
    <message>
        <source>{file} is a JSON file, not a data set. Save the images as .npz, CSV, or pictures in folders.</source>
        <translation>{file} 是一个 JSON 文件，不是数据集。请把图像存为 .npz、CSV，或按文件夹存放的图片。</translation>
    </message>
    <message>
        <source>{file} is a MATLAB file. Save the images as .npz, CSV, or pictures in folders.</source>
        <translation>{file} 是一个 MATLAB 文件。请把图像存为 .npz、CSV，或按文件夹存放的图片。</translation>
    </message>
    <message>
        <source>{file} is a Parquet file. Save the images as .npz, CSV, or pictures in folders.</source>
        <translation>{file} 是一个 Parquet 文件。请把图像存为 .npz、CSV，或按文件夹存放的图片。</translation>
    </message>
    <message>
        <source>{file} is a Python pickle, which could run code when read. Save the arrays with numpy.savez, or for CIFAR take the binary version.</source>
        <translation>{file} 是 Python pickle 文件，读取时可能运行代码。请用 numpy.savez 保存数组；CIFAR 请使用二进制版本。</translation>
    </message>
    <message>
        <source>{file} is a RAR archive. Unpack it and open the folder.</source>
        <translation>{file} 是 RAR 压缩包。请解压后打开文件夹。</translation>
    </message>
    <message>
        <source>{file} is a damaged archive ({cause}). Download or copy it again.</source>
        <translation>{file} 是损坏的压缩包（{cause}）。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is a damaged gzip archive near byte {byte:count} ({cause}). Download or copy it again.</source>
        <translation>{file} 是已损坏的 gzip 压缩包，损坏处在第 {byte:count} 字节附近（{cause}）。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is a gzip archive that is cut off after byte {byte:count}. Download or copy it again.</source>
        <translation>{file} 是不完整的 gzip 压缩包，在第 {byte:count} 字节后中断。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is a macOS companion file. Open the file of the same name without &apos;._&apos;.</source>
        <translation>{file} 是一个 macOS 附属文件。请打开不带“._”的同名文件。</translation>
    </message>
    <message>
        <source>{file} is a single JPEG picture. Open the folder that holds a folder of pictures for each class.</source>
        <translation>{file} 是单张 JPEG 图片。请打开上层文件夹，其中每个类别各有一个图片文件夹。</translation>
    </message>
    <message>
        <source>{file} is a single PNG picture. Open the folder that holds a folder of pictures for each class.</source>
        <translation>{file} 是单张 PNG 图片。请打开上层文件夹，其中每个类别各有一个图片文件夹。</translation>
    </message>
    <message>
        <source>{file} is a table of measurements, not of pixels, and such tables are not read. To time your own model on rows of that size, leave out --data and give --model with --input and the number of features. If the rows are pictures after all, name their columns pixel1, pixel2 and so on.</source>
        <translation>{file} 是测量值表格而不是像素表格，这类表格不会被读取。要在同样大小的数据行上为自己的模型计时，请去掉 --data，改用 --model，并用 --input 给出特征数。如果每一行确实是图片，请把各列命名为 pixel1、pixel2 等。</translation>
    </message>
    <message>
        <source>{file} is a text, and your own model cannot train on one, since its way of making tokens is not known. Leave out --data and name the length, as in --input 64: it then gets random tokens, which time the same.</source>
        <translation>{file} 是文本，而你自己的模型无法用文本训练，因为不知道它如何生成词元。请去掉 --data 并指定长度，例如 --input 64：模型将得到随机词元，耗时相同。</translation>
    </message>
    <message>
        <source>{file} is a web page, probably an error page saved in place of the data. Download it again.</source>
        <translation>{file} 是一个网页，多半是把错误页面当成数据保存了。请重新下载。</translation>
    </message>
    <message>
        <source>{file} is also a file of --script. Give --out another name.</source>
        <translation>{file} 也是 --script 要写入的文件。请给 --out 换一个名字。</translation>
    </message>
    <message>
        <source>{file} is an Excel workbook. Save the sheet as CSV.</source>
        <translation>{file} 是一个 Excel 工作簿。请把工作表存为 CSV。</translation>
    </message>
    <message>
        <source>{file} is an HDF5 file. Save the images as .npz, CSV, or pictures in folders.</source>
        <translation>{file} 是一个 HDF5 文件。请把图像存为 .npz、CSV，或按文件夹存放的图片。</translation>
    </message>
    <message>
        <source>{file} is an archive that cannot be read from here. Unpack it and open the folder.</source>
        <translation>{file} 是无法从这里读取的压缩包。请解压后打开文件夹。</translation>
    </message>
    <message>
        <source>{file} is cut off after {members:#member}: the end mark of a tar archive is missing. Download or copy it again.</source>
        <translation>{file} 在第 {members:count} 个成员之后中断：缺少 tar 压缩包的结束标记。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is cut off in CIFAR record {record:count}. Download or copy it again.</source>
        <translation>{file} 在第 {record:count} 条 CIFAR 记录处被截断。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is cut off in image {image:count} of the {count:count} that its header promises. Download or copy it again.</source>
        <translation>{file} 在第 {image:count} 张图像处中断，而文件头声明有 {count:count} 张。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is cut off in label {label:count} of the {count:count} that its header promises. Download or copy it again.</source>
        <translation>{file} 在第 {label:count} 个标签处中断，而文件头声明有 {count:count} 个。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is cut off inside its IDX header.</source>
        <translation>{file} 在 IDX 文件头内就中断了。</translation>
    </message>
    <message>
        <source>{file} is damaged. Install Breakeven again.</source>
        <translation>{file} 已损坏。请重新安装 Breakeven。</translation>
    </message>
    <message>
        <source>{file} is empty. Download or copy it again.</source>
        <translation>{file} 是空文件。请重新下载或复制。</translation>
    </message>
    <message>
        <source>{file} is larger than the limit of {limit:bytes}.</source>
        <translation>{file} 超过了 {limit:bytes} 的上限。</translation>
    </message>
    <message>
        <source>{file} is neither an array of images nor a table of text. Name its encoding with --encoding if it is one. Save the images as .npz, CSV, or pictures in folders.</source>
        <translation>{file} 是图像数组和文本表格以外的内容。如果它确实是表格，请用 --encoding 指定编码。请把图像存为 .npz、CSV，或按文件夹存放的图片。</translation>
    </message>
    <message>
        <source>{file} is no text file. The transformer takes builtin, or a text file; name its encoding with --encoding if it is one.</source>
        <translation>{file} 不是文本文件。Transformer 使用 builtin 或文本文件；如果它确实是文本，请用 --encoding 指定编码。</translation>
    </message>
    <message>
        <source>{file} is not a Jupyter notebook of version 4. Save it again from Jupyter.</source>
        <translation>{file} 不是第 4 版格式的 Jupyter Notebook。请用 Jupyter 重新保存。</translation>
    </message>
    <message>
        <source>{file} is one of the files that Breakeven has read, so it is not replaced. Choose another name.</source>
        <translation>{file} 是 Breakeven 读取过的文件，因此不会被替换。请换一个名字。</translation>
    </message>
    <message>
        <source>{file} is packed three times over. Unpack it first.</source>
        <translation>{file} 被压缩了三层。请先解压。</translation>
    </message>
    <message>
        <source>{file} is past the limit for a table of labels, which is {cells:count} cells and {size:bytes}. Keep only the pictures&apos; names and their labels.</source>
        <translation>{file} 超出了标签表格的上限，即 {cells:count} 个单元格和 {size:bytes}。请只保留图片名和标签。</translation>
    </message>
    <message>
        <source>{file} is written for torchrun, which Breakeven runs on cpu and cuda, but not on {device}.</source>
        <translation>{file} 是为 torchrun 编写的，Breakeven 只在 cpu 和 cuda 上运行它，不在 {device} 上运行。</translation>
    </message>
    <message>
        <source>{file} lies in the folder of the data, so it is not replaced. Choose another name.</source>
        <translation>{file} 位于数据所在的文件夹中，因此不会被替换。请换一个名字。</translation>
    </message>
    <message>
        <source>{file} lies in the folder where Breakeven keeps its library and settings, so it is not replaced. Choose another name.</source>
        <translation>{file} 位于 Breakeven 存放记录库和设置的文件夹中，因此不会被替换。请换一个名字。</translation>
    </message>
    <message>
        <source>{file} lists pictures such as {example:quoted}, but none of them lies in or near its folder. Put the pictures beside it, or open the folder that holds both.</source>
        <translation>{file} 列出了{example:quoted}等图片，但在它所在的文件夹及附近都找不到。请把图片放在它旁边，或打开同时包含两者的文件夹。</translation>
    </message>
    <message>
        <source>{file} lists pictures such as {example:quoted}, in a format that is not read. Convert them to PNG or JPEG.</source>
        <translation>{file} 列出了{example:quoted}等图片，这种格式无法读取。请转换为 PNG 或 JPEG。</translation>
    </message>
    <message>
        <source>{file} lists pictures, but no column gives their classes. Add one that is named &apos;label&apos;.</source>
        <translation>{file} 列出了图片，但没有哪一列给出类别。请添加名为“label”的列。</translation>
    </message>
    <message>
        <source>{file} must end in .png, .svg, .pdf, .html or .csv.</source>
        <translation>{file} 必须以 .png、.svg、.pdf、.html 或 .csv 结尾。</translation>
    </message>
    <message>
        <source>{file} needs a password. Unpack it and open the folder.</source>
        <translation>{file} 需要密码。请先解压，再打开文件夹。</translation>
    </message>
    <message>
        <source>{file} needs {size:bytes} for its pixels, past the limit of {limit:bytes}. Use fewer images.</source>
        <translation>{file} 的像素需要 {size:bytes}，超过了 {limit:bytes} 的上限。请少用一些图像。</translation>
    </message>
    <message>
        <source>{file} trains without init_process_group, so its processes would each train alone. parallel=ddp needs a script that is written for torchrun.</source>
        <translation>{file} 训练时没有调用 init_process_group，各进程只会各自训练。parallel=ddp 需要为 torchrun 编写的脚本。</translation>
    </message>
    <message>
        <source>{file} unpacks to more than 200 times its size, which no set of images does.</source>
        <translation>{file} 解压后超过原大小的 200 倍，不像是图像数据集。</translation>
    </message>
    <message>
        <source>{file} unpacks to more than the limit of {limit:bytes}.</source>
        <translation>{file} 解压后超过 {limit:bytes} 的上限。</translation>
    </message>
    <message>
        <source>{file}, code cell {cell}, line {line}</source>
        <translation>{file} 第 {cell} 个代码单元格第 {line} 行</translation>
    </message>
    <message>
        <source>{file}, image {image:count}</source>
        <translation>{file}，第 {image:count} 张图像</translation>
    </message>
    <message>
        <source>{file}, label {label:count}: the row does not have a single 1 among zeros. Each image needs one class.</source>
        <translation>{file}，第 {label:count} 个标签：这一行不是独热编码（只有一个 1，其余为 0）。每张图像只能有一个类别。</translation>
    </message>
    <message>
        <source>{file}, label {label:count}: {value} is not a whole number from 0 to {limit}.</source>
        <translation>{file}，第 {label:count} 个标签：{value} 不是 0 到 {limit} 的整数。</translation>
    </message>
    <message>
        <source>{file}, line {line:count}, column {column}</source>
        <translation>{file}，第 {line:count} 行第 {column} 列</translation>
    </message>
    <message>
        <source>{file}, line {line:count}: a picture has several classes, and a race needs one for each. Add a column named &apos;label&apos; with one class, and list each picture once.</source>
        <translation>{file}，第 {line:count} 行：一张图片有多个类别，而比赛要求每张图片只有一个类别。请添加名为“label”的列，只填一个类别，且每张图片只列一次。</translation>
    </message>
    <message>
        <source>{file}, line {line:count}: it has {values:#value} where the other rows have {usual}.</source>
        <translation>{file}，第 {line:count} 行：该行有 {values:count} 个值，而其他行有 {usual} 个。</translation>
    </message>
    <message>
        <source>{file}, line {line:count}: the file holds millions of empty lines.</source>
        <translation>{file}，第 {line:count} 行：文件中有数百万个空行。</translation>
    </message>
    <message>
        <source>{file}, line {line:count}: the label {label:quoted} is no number, though the others are. Correct it, or remove the row.</source>
        <translation>{file}，第 {line:count} 行：标签{label:quoted}不是数字，而其他标签都是数字。请更正或删除这一行。</translation>
    </message>
    <message>
        <source>{file}, line {line:count}: the line is longer than {limit:bytes}.</source>
        <translation>{file}，第 {line:count} 行：该行长度超过 {limit:bytes}。</translation>
    </message>
    <message>
        <source>{file}, line {line:count}: {name:quoted} could be {one} or {other}. Write each picture&apos;s folder and ending into the table, or move one of them away.</source>
        <translation>{file}，第 {line:count} 行：{name:quoted}可能是 {one}，也可能是 {other}。请在表格中写明每张图片的文件夹和扩展名，或移走其中之一。</translation>
    </message>
    <message>
        <source>{file}, line {line}</source>
        <translation>{file} 第 {line} 行</translation>
    </message>
    <message>
        <source>{file}, line {line}: the header has {names} names, but the rows have {values} values.</source>
        <translation>{file}，第 {line} 行：表头有 {names} 个名称，但各行有 {values} 个值。</translation>
    </message>
    <message>
        <source>{file}, line {line}: the text is not UTF-8, so its letters show as codes. Name its encoding, as in --encoding gbk or --encoding windows-1252, or save it as UTF-8.</source>
        <translation>{file}，第 {line} 行：文本不是 UTF-8，因此文字显示为编码值。请指明编码，如 --encoding gbk 或 --encoding windows-1252，或将其存为 UTF-8。</translation>
    </message>
    <message>
        <source>{file}, record {record:count}: the label is not one of CIFAR&apos;s. The file is probably damaged.</source>
        <translation>{file}，第 {record:count} 条记录：标签不属于 CIFAR。文件可能已损坏。</translation>
    </message>
    <message>
        <source>{file}: It is a map, and only races are compared.</source>
        <translation>{file}：这是对比图，只有比赛才能比较。</translation>
    </message>
    <message>
        <source>{file}: both column {one} and column {other} could hold the labels. Add a header that names one &apos;label&apos;.</source>
        <translation>{file}：第 {one} 列和第 {other} 列都可能是标签列。请添加表头，把其中一列命名为“label”。</translation>
    </message>
    <message>
        <source>{file}: both {one:quoted} and {other:quoted} could hold the labels. Name the right column &apos;label&apos;, and no other.</source>
        <translation>{file}：{one:quoted} 和 {other:quoted} 都可能是标签列。请只把正确的那一列命名为“label”。</translation>
    </message>
    <message>
        <source>{file}: lines {one} and {other} both look like headers. Keep one.</source>
        <translation>{file}：第 {one} 行和第 {other} 行都像表头。请只保留一行。</translation>
    </message>
    <message>
        <source>{file}: most lines after line {line} are too short to be images.</source>
        <translation>{file}：第 {line} 行之后的大多数行太短，不可能是图像。</translation>
    </message>
    <message>
        <source>{file}: the column {column:quoted} holds quantities such as {example:quoted}, and no classes. Add a column named &apos;label&apos; with a class for each picture.</source>
        <translation>{file}：{column:quoted}列是{example:quoted}这样的数值，不是类别。请添加名为“label”的列，为每张图片给出类别。</translation>
    </message>
    <message>
        <source>{file}: the header names {name:quoted} twice.</source>
        <translation>{file}：表头中 {name:quoted} 出现了两次。</translation>
    </message>
    <message>
        <source>{file}: the header&apos;s pixel names span {height}×{width}, but there are {count} of them.</source>
        <translation>{file}：表头的像素名称覆盖 {height}×{width}，但实际有 {count} 个。</translation>
    </message>
    <message>
        <source>{folder} could not be removed: {cause}. Close other copies of Breakeven, and try again.</source>
        <translation>无法移除 {folder}：{cause}。请关闭其他正在运行的 Breakeven 后重试。</translation>
    </message>
    <message>
        <source>{folder} holds more than {limit:count} files that are no pictures. Choose the data set&apos;s own folder or file.</source>
        <translation>{folder} 中不是图片的文件超过 {limit:count} 个。请选择数据集自己的文件夹或文件。</translation>
    </message>
    <message>
        <source>{folder} holds several data sets, such as {one} and {other}. Choose one file or subfolder.</source>
        <translation>{folder} 中有多个数据集，如 {one} 和 {other}。请选择一个文件或子文件夹。</translation>
    </message>
    <message>
        <source>{folder} lacks {file}, or holds it damaged. Save CUDA {version} there again, with this version of Breakeven.</source>
        <translation>{folder} 中的 {file} 缺失或已损坏。请用当前版本的 Breakeven 把 CUDA {version} 重新保存到那里。</translation>
    </message>
    <message>
        <source>{headline} ({interval}).</source>
        <translation>{headline}（{interval}）。</translation>
    </message>
    <message>
        <source>{headline}.</source>
        <translation>{headline}。</translation>
    </message>
    <message>
        <source>{helper} ({program}) could not be started: {cause}.</source>
        <translation>{helper}（{program}）无法启动：{cause}。</translation>
    </message>
    <message>
        <source>{helper} ({program}) is not signed, and Smart App Control or another policy of Windows blocked it (error 4551). Windows allows no exception for one program.</source>
        <translation>{helper}（{program}）没有签名，被智能应用控制或 Windows 的其他策略阻止（错误 4551）。Windows 不允许为单个程序设置例外。</translation>
    </message>
    <message>
        <source>{helper} gave a reply that makes no sense: {cause}</source>
        <translation>{helper}：给出的应答无法理解：{cause}</translation>
    </message>
    <message>
        <source>{helper} reported an impossible time.</source>
        <translation>{helper}：报告的时间不合理。</translation>
    </message>
    <message>
        <source>{helper} sent a picture of the wrong size.</source>
        <translation>{helper}：发来的图片尺寸不对。</translation>
    </message>
    <message>
        <source>{helper} {ending}, and was ended.</source>
        <translation>{helper}：{ending}，已将其结束。</translation>
    </message>
    <message>
        <source>{helper} {ending}.</source>
        <translation>{helper}：{ending}。</translation>
    </message>
    <message>
        <source>{helper} {ending}: {words}.</source>
        <translation>{helper}：{ending}。最后的输出：{words}。</translation>
    </message>
    <message>
        <source>{high:count} at most</source>
        <translation>至多 {high:count}</translation>
    </message>
    <message>
        <source>{host} (in {result})</source>
        <translation>{host}（来自 {result}）</translation>
    </message>
    <message>
        <source>{host} cannot reach {other} at any of its IPv4 addresses. DDP needs Linux on both, and no firewall between them.</source>
        <translation>{host} 无法通过任何 IPv4 地址连接到 {other}。DDP 要求两者都运行 Linux，且之间没有防火墙。</translation>
    </message>
    <message>
        <source>{host} refused the key or the password. Check that you can log in there with ssh. {cause}</source>
        <translation>{host} 拒绝了密钥或密码。请确认能用 ssh 登录那里。{cause}</translation>
    </message>
    <message>
        <source>{host}: {cpu}, {cores:#core}</source>
        <translation>{host}：{cpu}，{cores:count} 个核心</translation>
    </message>
    <message>
        <source>{images:#held-out image} from {file}.</source>
        <translation>{images:count} 张测试集图像，来自 {file}。</translation>
    </message>
    <message>
        <source>{images:#image}</source>
        <translation>{images:count} 张图像</translation>
    </message>
    <message>
        <source>{interval}; compiling pays after {epochs:#epoch}</source>
        <translation>{interval}；编译的开销在 {epochs:count} 轮后收回</translation>
    </message>
    <message>
        <source>{items:*, }</source>
        <translation>{items:*，}</translation>
    </message>
    <message>
        <source>{key} does not apply to a script, which keeps its own settings. Give the script&apos;s own arguments after --.</source>
        <translation>{key} 不适用于脚本，脚本使用它自己的设置。请把脚本自己的参数写在 -- 之后。</translation>
    </message>
    <message>
        <source>{key} is for another computer. Name one, as in cuda:0@lab.</source>
        <translation>{key} 用于另一台电脑。请指定一台，例如 cuda:0@lab。</translation>
    </message>
    <message>
        <source>{key} is given twice. Keep one.</source>
        <translation>{key} 出现了两次。请只保留一个。</translation>
    </message>
    <message>
        <source>{key} is longer than {limit:count} bytes. Shorten it.</source>
        <translation>{key} 超过了 {limit:count} 字节。请缩短。</translation>
    </message>
    <message>
        <source>{key} must be a number from {least} to {most} or &apos;{unset}&apos;, not {text:quoted}.</source>
        <translation>{key} 必须是 {least} 到 {most} 的数或“{unset}”，而不是 {text:quoted}。</translation>
    </message>
    <message>
        <source>{key} must be a number from {least} to {most}, not {text:quoted}.</source>
        <translation>{key} 必须是 {least} 到 {most} 的数，而不是 {text:quoted}。</translation>
    </message>
    <message>
        <source>{key} must be a whole number from {least:count} to {most:count} or &apos;{unset}&apos;, not {text:quoted}.</source>
        <translation>{key} 必须是 {least:count} 到 {most:count} 的整数或“{unset}”，而不是 {text:quoted}。</translation>
    </message>
    <message>
        <source>{key} must be a whole number from {least:count} to {most:count}, not {text:quoted}.</source>
        <translation>{key} 必须是 {least:count} 到 {most:count} 的整数，而不是 {text:quoted}。</translation>
    </message>
    <message>
        <source>{key} must be on or off, not {text:quoted}.</source>
        <translation>{key} 必须是 on 或 off，而不是 {text:quoted}。</translation>
    </message>
    <message>
        <source>{key} must be one line of at most {limit:count} characters.</source>
        <translation>{key} 必须是一行，且不超过 {limit:count} 个字符。</translation>
    </message>
    <message>
        <source>{key}={value} was not applied: {reason}.</source>
        <translation>{key}={value} 未生效：{reason}。</translation>
    </message>
    <message>
        <source>{label:quoted} as {usual:quoted}</source>
        <translation>{label:quoted} 算作 {usual:quoted}</translation>
    </message>
    <message>
        <source>{label_file} has {labels:#label}, but {image_file} has {images:#image}. They do not belong together.</source>
        <translation>{label_file} 有 {labels:count} 个标签，但 {image_file} 有 {images:count} 张图像。两者不配套。</translation>
    </message>
    <message>
        <source>{labels:#label}</source>
        <translation>{labels:count} 个标签</translation>
    </message>
    <message>
        <source>{label} ({values:*, })</source>
        <translation>{label}（{values:*、}）</translation>
    </message>
    <message>
        <source>{label} {value}</source>
        <translation>{label} {value}</translation>
    </message>
    <message>
        <source>{library} does not load. Remove CUDA, and add it again.</source>
        <translation>{library} 无法加载。请移除 CUDA 后重新添加。</translation>
    </message>
    <message>
        <source>{low:count} to {high:count}</source>
        <translation>{low:count} 到 {high:count}</translation>
    </message>
    <message>
        <source>{measured} of {cells} cells</source>
        <translation>{measured}/{cells} 格</translation>
    </message>
    <message>
        <source>{move} (not measured): try this by hand, near {place}</source>
        <translation>{move}（未测量）：可在 {place} 附近手动尝试</translation>
    </message>
    <message>
        <source>{move}, which changes what is learned</source>
        <translation>{move}（会改变学习结果）</translation>
    </message>
    <message>
        <source>{move}: add this by hand, near {place}</source>
        <translation>{move}：请在 {place} 附近手动添加</translation>
    </message>
    <message>
        <source>{name:term}: {images:#image} of {height}×{width} pixels, with labels from {first} to {last}.</source>
        <translation>{name:term}：{images:count} 张 {height}×{width} 像素的图像，标签为 {first} 到 {last}。</translation>
    </message>
    <message>
        <source>{name:term}: {images:#image} of {height}×{width} pixels, without labels.</source>
        <translation>{name:term}：{images:count} 张 {height}×{width} 像素的图像，没有标签。</translation>
    </message>
    <message>
        <source>{name} #{number}</source>
        <translation>{name} #{number}</translation>
    </message>
    <message>
        <source>{name} (published)</source>
        <translation>{name}（已发表）</translation>
    </message>
    <message>
        <source>{name} ({details:*, })</source>
        <translation>{name}（{details:*，}）</translation>
    </message>
    <message>
        <source>{name} [mixed with CPU]</source>
        <translation>{name} [混用 CPU]</translation>
    </message>
    <message>
        <source>{name} on {hosts:and}</source>
        <translation>{hosts:and} 上的 {name}</translation>
    </message>
    <message>
        <source>{optimizer} at {rate}</source>
        <translation>{optimizer}，学习率 {rate}</translation>
    </message>
    <message>
        <source>{optimizer} has no fused form, so its standard one ran.</source>
        <translation>{optimizer} 没有融合形式，因此运行的是标准形式。</translation>
    </message>
    <message>
        <source>{parameters:count} of the model&apos;s parameters get no gradient from this loss, so their backward pass was not timed. If yours trains them, define loss(output, inputs, targets) in the file.</source>
        <translation>模型中有 {parameters:count} 个参数从此损失得不到梯度，因此其反向传播未计时。如果你的损失会训练它们，请在文件中定义 loss(output, inputs, targets)。</translation>
    </message>
    <message>
        <source>{parameters:count} parameters</source>
        <translation>{parameters:count} 个参数</translation>
    </message>
    <message>
        <source>{part} could not be built on this computer, so this build goes without it. The cause is in build/{part}.log, and the command &quot;dev build&quot; tries again.</source>
        <translation>{part} 无法在这台电脑上构建，因此此版本不包含它。原因见 build/{part}.log；运行命令“dev build”可重试。</translation>
    </message>
    <message>
        <source>{path} does not exist.</source>
        <translation>{path} 不存在。</translation>
    </message>
    <message>
        <source>{path} does not have one loss for each step of its rounds.</source>
        <translation>{path} 的损失与各计时段的训练步没有一一对应。</translation>
    </message>
    <message>
        <source>{path} does not match experiment.contenders.</source>
        <translation>{path} 与 experiment.contenders 不符。</translation>
    </message>
    <message>
        <source>{path} does not match the plan.</source>
        <translation>{path} 与计划不符。</translation>
    </message>
    <message>
        <source>{path} has a call without a possible speed-up.</source>
        <translation>{path} 中有判定缺少合理的加速比。</translation>
    </message>
    <message>
        <source>{path} has a picture of the wrong size.</source>
        <translation>{path} 含有尺寸不对的图片。</translation>
    </message>
    <message>
        <source>{path} has an impossible count.</source>
        <translation>{path} 含有不合理的计数。</translation>
    </message>
    <message>
        <source>{path} has an impossible epoch time.</source>
        <translation>{path} 含有不合理的每轮用时。</translation>
    </message>
    <message>
        <source>{path} has an impossible phase time.</source>
        <translation>{path} 含有不合理的阶段用时。</translation>
    </message>
    <message>
        <source>{path} has an impossible round.</source>
        <translation>{path} 含有不合理的计时段。</translation>
    </message>
    <message>
        <source>{path} has an impossible start-up time.</source>
        <translation>{path} 含有不合理的启动时间。</translation>
    </message>
    <message>
        <source>{path} has more entries than there are rivals.</source>
        <translation>{path} 的条目比对手还多。</translation>
    </message>
    <message>
        <source>{path} has more visits than a map makes. The file is damaged.</source>
        <translation>{path} 的测量次数多得不合理。文件已损坏。</translation>
    </message>
    <message>
        <source>{path} is impossible.</source>
        <translation>{path} 不合理。</translation>
    </message>
    <message>
        <source>{path} is not in ascending order.</source>
        <translation>{path} 不是按升序排列的。</translation>
    </message>
    <message>
        <source>{path} lacks a contender&apos;s time.</source>
        <translation>{path} 缺少某位选手的用时。</translation>
    </message>
    <message>
        <source>{path} names a contender that is not there.</source>
        <translation>{path} 提到了不存在的选手。</translation>
    </message>
    <message>
        <source>{pictures:#held-out picture} from {split}.</source>
        <translation>{pictures:count} 张图片用作测试集，来自 {split}。</translation>
    </message>
    <message>
        <source>{pictures:#picture} had another size, and were cropped and scaled to {height}×{width}.</source>
        <translation>{pictures:count} 张图片尺寸不同，已裁剪并缩放为 {height}×{width}。</translation>
    </message>
    <message>
        <source>{pictures:#picture} without labels: no folders, file names or table give their classes.</source>
        <translation>{pictures:count} 张图片，没有标签：文件夹、文件名和表格都没有给出类别。</translation>
    </message>
    <message>
        <source>{pictures:#picture}, with the class of each from its file&apos;s name.</source>
        <translation>{pictures:count} 张图片，类别取自各自的文件名。</translation>
    </message>
    <message>
        <source>{pictures:#picture}, with the class of each from its folder.</source>
        <translation>{pictures:count} 张图片，类别取自各自所在的文件夹。</translation>
    </message>
    <message>
        <source>{pictures:#picture}, with the class of each from {table}.</source>
        <translation>{pictures:count} 张图片，类别取自 {table}。</translation>
    </message>
    <message>
        <source>{pieces:#piece} of text</source>
        <translation>{pieces:count} 段文本</translation>
    </message>
    <message>
        <source>{place} must be {wanted}, not {found:quoted}.</source>
        <translation>{place} 必须是{wanted}，而不是 {found:quoted}。</translation>
    </message>
    <message>
        <source>{place}: Python cannot read this ({cause}).</source>
        <translation>{place}：Python 无法解析这里（{cause}）。</translation>
    </message>
    <message>
        <source>{place}: after {seconds} s the script was still here, and had taken no training step. If it needs longer, raise the time limit (--sample-seconds).</source>
        <translation>{place}：{seconds} 秒后脚本仍停在这里，还没有训练过一步。如果它需要更长时间，请调高时间上限（--sample-seconds）。</translation>
    </message>
    <message>
        <source>{place}: for each sample the model gives an output of the shape {shape}, which this loss cannot use. Define loss(output, inputs, targets) in the file.</source>
        <translation>{place}：模型对每个样本的输出形状是 {shape}，这个损失函数无法使用。请在文件中定义 loss(output, inputs, targets)。</translation>
    </message>
    <message>
        <source>{place}: on this system a loader&apos;s workers import the script anew, and would train again. Put its training under if __name__ == &apos;__main__&apos;, or use workers=0.</source>
        <translation>{place}：在这个系统上，加载进程会重新导入脚本并再次训练。请把训练放到 if __name__ == &apos;__main__&apos; 之下，或使用 workers=0。</translation>
    </message>
    <message>
        <source>{place}: the loss is not one number that depends on the model&apos;s parameters.</source>
        <translation>{place}：损失不是一个取决于模型参数的标量。</translation>
    </message>
    <message>
        <source>{place}: the model depends on the option {option}, which has no default. Give it a default there, or give the sizes in the call, as in Net(784, 10).</source>
        <translation>{place}：模型取决于选项 {option}，而它没有默认值。请在该处为它设置默认值，或在调用中给出大小，例如 Net(784, 10)。</translation>
    </message>
    <message>
        <source>{place}: the model depends on this, which loads data or trains, and so is not run. Give the sizes in the call, as in Net(784, 10), or as plain numbers in the file.</source>
        <translation>{place}：模型依赖这一行，但它会加载数据或进行训练，所以不会被执行。请在调用中给出尺寸，例如 Net(784, 10)，或在文件中直接写成数字。</translation>
    </message>
    <message>
        <source>{place}: the model does not take inputs of the shape {shape} ({cause}). It takes pictures of several sizes, and the size decides the timing, so choose it with --input, as in --input {example}.</source>
        <translation>{place}：模型不接受形状为 {shape} 的输入（{cause}）。它接受多种尺寸的图片，而尺寸决定耗时，请用 --input 选择，例如 --input {example}。</translation>
    </message>
    <message>
        <source>{place}: the model does not take inputs of the shape {shape} ({cause}). It takes {taken}: choose such data, or --input {taken}.</source>
        <translation>{place}：模型不接受形状为 {shape} 的输入（{cause}）。它接受 {taken}：请选择这样的数据，或使用 --input {taken}。</translation>
    </message>
    <message>
        <source>{place}: the model does not take inputs of the shape {shape} ({cause}). Name the shape that it takes with --input.</source>
        <translation>{place}：模型不接受形状为 {shape} 的输入（{cause}）。请用 --input 指定它接受的形状。</translation>
    </message>
    <message>
        <source>{place}: the model has no parameters to train.</source>
        <translation>{place}：模型没有可训练的参数。</translation>
    </message>
    <message>
        <source>{place}: the model has {outputs} outputs, but the data has {classes} classes.</source>
        <translation>{place}：模型有 {outputs} 个输出，但数据有 {classes} 个类别。</translation>
    </message>
    <message>
        <source>{place}: the model needs the module {module:quoted}, which {python} does not have. Install it there, or put its file beside the model&apos;s.</source>
        <translation>{place}：模型需要模块 {module:quoted}，但 {python} 中没有。请在那里安装，或把它的文件放在模型文件旁边。</translation>
    </message>
    <message>
        <source>{place}: the model takes one sample at a time, and Breakeven gives it batches. Let its forward method take the batch as the first dimension.</source>
        <translation>{place}：模型一次只接受一个样本，而 Breakeven 按批量提供输入。请让它的 forward 方法以第一维作为批量。</translation>
    </message>
    <message>
        <source>{place}: the model takes sequences of any length, and no length could be read from the file. The length decides the timing, so choose it with --input, as in --input {example}.</source>
        <translation>{place}：模型接受任意长度的序列，而且无法从文件读出长度。长度决定耗时，请用 --input 选择，例如 --input {example}。</translation>
    </message>
    <message>
        <source>{place}: the model&apos;s code ends the program.</source>
        <translation>{place}：模型的代码结束了程序。</translation>
    </message>
    <message>
        <source>{place}: the model&apos;s code mixes types of numbers ({cause}). Give its weights and its tensors one type, as with model.double().</source>
        <translation>{place}：模型代码混用了不同的数值类型（{cause}）。请让权重和张量使用同一类型，例如用 model.double()。</translation>
    </message>
    <message>
        <source>{place}: the model&apos;s code reads {file:quoted}, which is not there. Paths start from {folder}, or else from a folder above it or the current folder.</source>
        <translation>{place}：模型代码要读取 {file:quoted}，但它不存在。路径从 {folder} 算起，其次从它的上级文件夹或当前文件夹算起。</translation>
    </message>
    <message>
        <source>{place}: the model&apos;s code takes more memory than this computer can spare.</source>
        <translation>{place}：模型的代码占用的内存超出了本机的余量。</translation>
    </message>
    <message>
        <source>{place}: the model&apos;s code wants to download something. Build it without that, as with weights=None.</source>
        <translation>{place}：模型的代码试图下载文件。请改用无需下载的方式构建，例如 weights=None。</translation>
    </message>
    <message>
        <source>{place}: the model&apos;s code was still here after {seconds} s, and was stopped.</source>
        <translation>{place}：模型的代码运行 {seconds} 秒后仍停在这里，已被终止。</translation>
    </message>
    <message>
        <source>{place}: the model&apos;s forward method also needs {arguments:and}, and Breakeven gives it one input. Give the others defaults, or wrap the model in one that makes them.</source>
        <translation>{place}：模型的 forward 方法还需要 {arguments:and}，而 Breakeven 只给它一个输入。请为其余参数设置默认值，或用另一个模型包装它并生成这些参数。</translation>
    </message>
    <message>
        <source>{place}: the option {option} has no default, and {value} is assumed. For another value, give it a default there.</source>
        <translation>{place}：选项 {option} 没有默认值，假定为 {value}。如需其他值，请在该处为它设置默认值。</translation>
    </message>
    <message>
        <source>{place}: the script ends with an error: {words}.</source>
        <translation>{place}：脚本因错误而结束：{words}。</translation>
    </message>
    <message>
        <source>{place}: the script needs the module {module:quoted}, which {python} does not have. Install it there, or choose another Python.</source>
        <translation>{place}：脚本需要模块 {module:quoted}，而 {python} 没有。请在那里安装，或选择另一个 Python。</translation>
    </message>
    <message>
        <source>{place}: the script needs {file:quoted}, which is not there. Check the folder that it runs in, and its arguments.</source>
        <translation>{place}：脚本需要 {file:quoted}，但它不存在。请检查脚本运行的文件夹和参数。</translation>
    </message>
    <message>
        <source>{place}: the script ran out of memory. Use a smaller batch, or race one contender after the other (schedule: sequential).</source>
        <translation>{place}：脚本内存不足。请减小批量大小，或让选手依次运行（schedule: sequential）。</translation>
    </message>
    <message>
        <source>{place}: the script sends data over the network, which a race does not allow. Turn its tracker or upload off.</source>
        <translation>{place}：脚本要通过网络发送数据，比赛不允许这样做。请关闭它的跟踪服务或上传。</translation>
    </message>
    <message>
        <source>{place}: the script starts {program:quoted}, and on this system Breakeven cannot keep that program off your files. Run that command yourself, and take it out of the script.</source>
        <translation>{place}：脚本要启动 {program:quoted}，而在这个系统上 Breakeven 无法阻止该程序改动你的文件。请自己运行这条命令，并把它从脚本中去掉。</translation>
    </message>
    <message>
        <source>{place}: the script trains in {count} processes, and a race can follow only one. Set it to one.</source>
        <translation>{place}：脚本用 {count} 个进程训练，而比赛只能跟踪一个。请把它设为一个。</translation>
    </message>
    <message>
        <source>{place}: the script trains on {found}, and could not be moved to {wanted}.</source>
        <translation>{place}：脚本在 {found} 上训练，无法把它移到 {wanted}。</translation>
    </message>
    <message>
        <source>{place}: the script waits for input, which a race cannot give. Pass the value as an argument.</source>
        <translation>{place}：脚本在等待输入，而比赛无法提供。请改用参数传入这个值。</translation>
    </message>
    <message>
        <source>{place}: the script was still here after {seconds} s in one step, and was stopped. If it needs longer, raise the time limit (--sample-seconds).</source>
        <translation>{place}：脚本的一步用了 {seconds} 秒仍停在这里，已被停止。如果它需要更长时间，请调高时间上限（--sample-seconds）。</translation>
    </message>
    <message>
        <source>{place}: this changes the model once training has begun. The race is of the model before that.</source>
        <translation>{place}：此处在训练开始后修改模型。比赛使用的是修改之前的模型。</translation>
    </message>
    <message>
        <source>{place}: this line was not run, and is assumed to leave the model as it is.</source>
        <translation>{place}：此行未运行，假定它不改变模型。</translation>
    </message>
    <message>
        <source>{place}: this loss was not run, and {loss} is assumed in its place. To time it, define loss(output, inputs, targets) in the file.</source>
        <translation>{place}：此损失函数未运行，假定以 {loss} 代替。如需为其计时，请在文件中定义 loss(output, inputs, targets)。</translation>
    </message>
    <message>
        <source>{place}: this script is for {framework}. Breakeven races only PyTorch scripts.</source>
        <translation>{place}：这是 {framework} 的脚本。Breakeven 只能比较 PyTorch 脚本。</translation>
    </message>
    <message>
        <source>{place}: this trains more than the model that was raced, and the rest was not timed.</source>
        <translation>{place}：此处训练的不止参加比赛的模型，其余部分未计时。</translation>
    </message>
    <message>
        <source>{place}: {cause}.</source>
        <translation>{place}：{cause}。</translation>
    </message>
    <message>
        <source>{place}: {cause}. In a race, native code may not write to your folders. Turn this saving off.</source>
        <translation>{place}：{cause}。比赛中，原生代码不能写入你的文件夹。请关闭这项保存。</translation>
    </message>
    <message>
        <source>{place}: {name:quoted} has no value there.</source>
        <translation>{place}：{name:quoted} 在这里没有值。</translation>
    </message>
    <message>
        <source>{place}: {name} depends on data that is not loaded, and is assumed to be {size}. For another size, write the number there.</source>
        <translation>{place}：{name} 取决于未加载的数据，假定为 {size}。如需其他大小，请在该处写上数字。</translation>
    </message>
    <message>
        <source>{place}: {name} depends on line {line}, which failed, perhaps for lack of its data. Write the size as a plain number there, or in the call. The failure was: {cause}</source>
        <translation>{place}：{name} 取决于第 {line} 行，而该行运行失败，可能是缺少数据。请在该处或在调用中把大小写成普通数字。失败原因：{cause}</translation>
    </message>
    <message>
        <source>{place}: {name} needs arguments that the file does not give. Write them in the call, as in {name}({arguments}).</source>
        <translation>{place}：{name} 需要的构造参数在文件中找不到。请写在调用中，例如 {name}({arguments})。</translation>
    </message>
    <message>
        <source>{place}: {optimizer} runs the model several times in each step, which Breakeven&apos;s loop does not do. Choose another optimizer with --algorithm.</source>
        <translation>{place}：{optimizer} 在每一步中多次运行模型，而 Breakeven 的循环不这样做。请用 --algorithm 选择其他优化器。</translation>
    </message>
    <message>
        <source>{points:#point}</source>
        <translation>{points:count} 个点</translation>
    </message>
    <message>
        <source>{problem} Install it with: {command}</source>
        <translation>{problem}安装命令：{command}</translation>
    </message>
    <message>
        <source>{problem} It is built for Intel, for which PyTorch ended at 2.2. Choose a Python built for Apple silicon.</source>
        <translation>{problem}它是为 Intel 构建的，而该平台的 PyTorch 只到 2.2。请选择为 Apple 芯片构建的 Python。</translation>
    </message>
    <message>
        <source>{problem} It takes no packages, so make an environment from it, and choose that: {command}</source>
        <translation>{problem}它不允许安装包，请用它创建一个虚拟环境，再选择该环境：{command}</translation>
    </message>
    <message>
        <source>{problem} On Windows, pip&apos;s own has no CUDA, so take the command from {page} or, for the CPU alone, use: {command}</source>
        <translation>{problem}在 Windows 上，pip 默认安装的版本不含 CUDA，请从 {page} 获取安装命令；如果只用 CPU，可运行：{command}</translation>
    </message>
    <message>
        <source>{problem} The file is damaged.</source>
        <translation>{problem}文件已损坏。</translation>
    </message>
    <message>
        <source>{program} belongs to another version of Breakeven, and was ended.</source>
        <translation>{program}：属于另一个版本的 Breakeven，已将其结束。</translation>
    </message>
    <message>
        <source>{program} closed its output.</source>
        <translation>{program}：关闭了输出。</translation>
    </message>
    <message>
        <source>{program} could not be started: {cause}.</source>
        <translation>无法启动 {program}：{cause}。</translation>
    </message>
    <message>
        <source>{program} could not start, because Smart App Control or another policy of Windows blocked an unsigned library (DLL) (0x{code}).</source>
        <translation>{program}：无法启动，因为智能应用控制或 Windows 的其他策略阻止了未签名的库（DLL）（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} could not start, because a library (DLL) failed to load (0x{code}).</source>
        <translation>{program}：无法启动，因为某个库（DLL）加载失败（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} could not start, because a library (DLL) is damaged or for another processor (0x{code}).</source>
        <translation>{program}：无法启动，因为某个库（DLL）已损坏或是为其他处理器构建的（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} could not start, because a library (DLL) is missing (0x{code}).</source>
        <translation>{program}：无法启动，因为缺少某个库（DLL）（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} could not start, because a library (DLL) is of another version (0x{code}).</source>
        <translation>{program}：无法启动，因为某个库（DLL）的版本不符（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} crashed (0x{code}).</source>
        <translation>{program}：已崩溃（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} crashed on an instruction that this processor lacks (0x{code}).</source>
        <translation>{program}：因本处理器不支持某条指令而崩溃（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} crashed or was killed (signal {signal}).</source>
        <translation>{program}：已崩溃或被终止（信号 {signal}）。</translation>
    </message>
    <message>
        <source>{program} crashed with a stack overflow (0x{code}).</source>
        <translation>{program}：因栈溢出而崩溃（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} crashed with an access violation (0x{code}).</source>
        <translation>{program}：因访问冲突而崩溃（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} ended with status {status}.</source>
        <translation>{program}：已退出，状态码为 {status}。</translation>
    </message>
    <message>
        <source>{program} hung: it did not finish in {time:seconds}, and was ended.</source>
        <translation>{program}：卡住了，未能在 {time:seconds} 内完成，已将其结束。</translation>
    </message>
    <message>
        <source>{program} printed an endless line, and was ended.</source>
        <translation>{program}：输出了一行过长且没有换行的内容，已将其结束。</translation>
    </message>
    <message>
        <source>{program} printed something that is no reply: {line:quoted}, and was ended.</source>
        <translation>{program}：输出的内容不是应答：{line:quoted}，已将其结束。</translation>
    </message>
    <message>
        <source>{program} ran out of memory (0x{code}).</source>
        <translation>{program}：内存不足（0x{code}）。</translation>
    </message>
    <message>
        <source>{program} stopped answering for {time:seconds}, and was ended.</source>
        <translation>{program}：已有 {time:seconds} 没有响应，已将其结束。</translation>
    </message>
    <message>
        <source>{python:and} trained in Python and {libtorch:and} in LibTorch, whose lower overhead is part of the result. To compare like with like, use engine=python, which needs a PyTorch on this computer.</source>
        <translation>{python:and} 用 Python 训练，而 {libtorch:and} 用开销更小的 LibTorch，这一差别也计入了结果。若要同等比较，请使用 engine=python，这需要本机装有 PyTorch。</translation>
    </message>
    <message>
        <source>{python} does not run as Python 3.9 or later. Choose another interpreter, or correct BREAKEVEN_PYTHON.</source>
        <translation>{python} 无法作为 Python 3.9 或更高版本运行。请另选解释器，或更正 BREAKEVEN_PYTHON。</translation>
    </message>
    <message>
        <source>{python} has PyTorch {version}, and 2.4 or later is needed.</source>
        <translation>{python} 装的是 PyTorch {version}，而需要 2.4 或更高版本。</translation>
    </message>
    <message>
        <source>{python} has no PyTorch.</source>
        <translation>{python} 没有安装 PyTorch。</translation>
    </message>
    <message>
        <source>{python} is Python {version}, and 3.9 or later is needed. Choose another.</source>
        <translation>{python} 是 Python {version}，而需要 3.9 或更高版本。请另选一个。</translation>
    </message>
    <message>
        <source>{python} on {host} is no Python 3.9 or later with PyTorch 2.4 or later.</source>
        <translation>{host} 上的 {python} 不是带 PyTorch 2.4 或更高版本的 Python 3.9 或更高版本。</translation>
    </message>
    <message>
        <source>{race:term} was left out. {reason}</source>
        <translation>已略过“{race:term}”。{reason}</translation>
    </message>
    <message>
        <source>{range} for the next run, from {trials} trials</source>
        <translation>下一次运行的 {range}，基于 {trials} 次试验</translation>
    </message>
    <message>
        <source>{range} for this run</source>
        <translation>本次运行的 {range}</translation>
    </message>
    <message>
        <source>{ratio:.2f}×</source>
        <translation>{ratio:.2f} 倍</translation>
    </message>
    <message>
        <source>{ratio:ratio}× faster</source>
        <translation>{ratio:ratio} 倍速</translation>
    </message>
    <message>
        <source>{ratio:ratio}× slower</source>
        <translation>用时 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>{ratio:ratio}× too little</source>
        <translation>真实用时是它的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>{ratio:ratio}× too much</source>
        <translation>是真实用时的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>{results:#result}</source>
        <translation>{results:count} 份结果</translation>
    </message>
    <message>
        <source>{result}: It trained {model}, and the others {usual}.</source>
        <translation>{result}：它训练的是 {model}，而其余结果训练的是 {usual}。</translation>
    </message>
    <message>
        <source>{route} has no fused optimizer</source>
        <translation>{route} 没有融合优化器</translation>
    </message>
    <message>
        <source>{route} on the CPU</source>
        <translation>CPU 上的 {route}</translation>
    </message>
    <message>
        <source>{route}{number} on the CPU</source>
        <translation>CPU 上的 {route}{number}</translation>
    </message>
    <message>
        <source>{samples:#sample}</source>
        <translation>{samples:count} 个样本</translation>
    </message>
    <message>
        <source>{sentences}</source>
        <translation>{sentences}</translation>
    </message>
    <message>
        <source>{server} answered with status {status}</source>
        <translation>{server} 返回了状态码 {status}</translation>
    </message>
    <message>
        <source>{server} broke off after {bytes} bytes</source>
        <translation>{server} 在发送 {bytes} 字节后中断</translation>
    </message>
    <message>
        <source>{server} could not be reached ({cause})</source>
        <translation>{server} 无法连接（{cause}）</translation>
    </message>
    <message>
        <source>{server} sent a file with the wrong checksum</source>
        <translation>{server} 返回的文件校验和不对</translation>
    </message>
    <message>
        <source>{server} sent a web page in place of the data</source>
        <translation>{server} 返回了网页而不是数据</translation>
    </message>
    <message>
        <source>{server} sent more than {size:bytes}</source>
        <translation>{server} 返回的内容超过 {size:bytes}</translation>
    </message>
    <message>
        <source>{server} sent nothing for {seconds} s</source>
        <translation>{server} 连续 {seconds} 秒没有发送数据</translation>
    </message>
    <message>
        <source>{setting} cannot be {word:quoted}. {suggestion}</source>
        <translation>{setting} 不能是 {word:quoted}。{suggestion}</translation>
    </message>
    <message>
        <source>{share:percent} of each step is in {place}, in {function}.</source>
        <translation>每一步有 {share:percent} 的时间花在 {place}，位于 {function} 中。</translation>
    </message>
    <message>
        <source>{share:percent} of each step is in {place}.</source>
        <translation>每一步有 {share:percent} 的时间花在 {place}。</translation>
    </message>
    <message>
        <source>{share:percent} of the time is in your own code, at {place}. Without that cost, the script would be {ratio:ratio}× faster.</source>
        <translation>{share:percent} 的时间花在你自己的代码上，位于 {place}。去掉这项开销，脚本的速度会达到原来的 {ratio:ratio} 倍。</translation>
    </message>
    <message>
        <source>{steps:count} steps per epoch</source>
        <translation>每轮 {steps:count} 步</translation>
    </message>
    <message>
        <source>{steps} steps differ by at most {difference:.1e}; {tolerance:.0e} is allowed.</source>
        <translation>{steps} 步中最多相差 {difference:.1e}；允许 {tolerance:.0e}。</translation>
    </message>
    <message>
        <source>{subject}: {text}</source>
        <translation>{subject}：{text}</translation>
    </message>
    <message>
        <source>{term:term}</source>
        <translation>{term:term}</translation>
    </message>
    <message>
        <source>{text:quoted}</source>
        <translation>{text:quoted}</translation>
    </message>
    <message>
        <source>{text:quoted} is no name of a computer. Write it as for ssh, as in lab or me@example.org:2222.</source>
        <translation>{text:quoted} 不是电脑的名称。请按 ssh 的写法填写，例如 lab 或 me@example.org:2222。</translation>
    </message>
    <message>
        <source>{text:quoted} needs a device number from 0 to 127, as in {type}:0.</source>
        <translation>{text:quoted} 需要一个 0 到 127 的设备编号，如 {type}:0。</translation>
    </message>
    <message>
        <source>{text:quoted} should have the form key=value, as in threads=2.</source>
        <translation>{text:quoted} 应写成 key=value 的形式，如 threads=2。</translation>
    </message>
    <message>
        <source>{text}</source>
        <translation>{text}</translation>
    </message>
    <message>
        <source>{threads:#thread}</source>
        <translation>{threads:count} 线程</translation>
    </message>
    <message>
        <source>{time:seconds} for {samples:#sample}</source>
        <translation>{samples:count} 个样本用时 {time:seconds}</translation>
    </message>
    <message>
        <source>{time:seconds} on {contender}</source>
        <translation>{contender} 为 {time:seconds}</translation>
    </message>
    <message>
        <source>{type} has no number. Write just &apos;{type}&apos;.</source>
        <translation>{type} 没有编号。只写“{type}”即可。</translation>
    </message>
    <message>
        <source>{value} is a fraction, while earlier pixels ran from 0 to 255.</source>
        <translation>{value}是小数，而之前的像素取值为 0 到 255。</translation>
    </message>
    <message>
        <source>{value} is above 1, while earlier pixels ran from 0 to 1.</source>
        <translation>{value}大于 1，而之前的像素都在 0 到 1 之间。</translation>
    </message>
    <message>
        <source>{value} is neither a whole number up to 255 nor a fraction up to 1.</source>
        <translation>{value}既不是 255 以内的整数，也不是 1 以内的小数。</translation>
    </message>
    <message>
        <source>{value} is not a label from 0 to {limit}.</source>
        <translation>{value}不是 0 到 {limit} 的标签。</translation>
    </message>
    <message>
        <source>{value} is not a number.</source>
        <translation>{value}不是数字。</translation>
    </message>
    <message>
        <source>{value} is outside -1 to 1, the range of the earlier pixels.</source>
        <translation>{value}超出了之前像素的取值范围（-1 到 1）。</translation>
    </message>
    <message>
        <source>{value} is outside the pixel range of 0 to 255.</source>
        <translation>{value}超出了 0 到 255 的像素范围。</translation>
    </message>
    <message>
        <source>{winner} is faster in all {results:#result}</source>
        <translation>{winner} 在全部 {results:count} 份结果中都更快</translation>
    </message>
    <message>
        <source>{winner} is faster in the one result</source>
        <translation>{winner} 在这份结果中更快</translation>
    </message>
    <message>
        <source>{winner} is faster in {wins} of {results:#result}</source>
        <translation>{winner} 在 {results:count} 份结果中的 {wins} 份里更快</translation>
    </message>
    <message>
        <source>{winner} is faster than {loser} in every cell.</source>
        <translation>{winner} 在每一格中都比 {loser} 快。</translation>
    </message>
    <message>
        <source>{winner} is faster than {loser} in every measured cell.</source>
        <translation>{winner} 在每个已测量的格中都比 {loser} 快。</translation>
    </message>
    <message>
        <source>{winner} is {ratio:ratio}× faster</source>
        <translation>{winner} 的速度是对手的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>{winner} is {ratio:ratio}× faster than {loser}</source>
        <translation>{winner} 的速度是 {loser} 的 {ratio:ratio} 倍</translation>
    </message>
    <message>
        <source>{winner} starts to win at batch {batch}</source>
        <translation>{winner} 从批量 {batch} 起开始获胜</translation>
    </message>
    <message>
        <source>{winner} starts to win at width {width}</source>
        <translation>{winner} 从宽度 {width} 起开始获胜</translation>
    </message>
    <message>
        <source>{winner} starts to win at width {width}, from batch {batch}</source>
        <translation>宽度为 {width}、批量不小于 {batch} 时，{winner} 开始获胜</translation>
    </message>
    <message>
        <source>{winner} wins in every measured cell</source>
        <translation>{winner} 在测过的每一格都获胜</translation>
    </message>
    <message>
        <source>{winner} wins in only part of this map</source>
        <translation>{winner} 只在图中的部分区域获胜</translation>
    </message>
    <message>
        <source>{winner} wins wherever there is a clear winner</source>
        <translation>凡是分出胜负的格，都是 {winner} 获胜</translation>
    </message>
    <message>
        <source>{winner} {ratio:ratio}× faster</source>
        <translation>{winner} {ratio:ratio} 倍速</translation>
    </message>
    <message>
        <source>{winner}: {count}</source>
        <translation>{winner}：{count}</translation>
    </message>
    <message>
        <source>{word:quoted} was not expected. Write --on before each contender, and quote a value that holds spaces.</source>
        <translation>此处不应出现 {word:quoted}。请在每位选手前写 --on，含空格的值要加引号。</translation>
    </message>
    <message>
        <source>{workers:#worker}</source>
        <translation>{workers:count} 个加载进程</translation>
    </message>
    <message>
        <source>{workers:#worker} that stay</source>
        <translation>{workers:count} 个加载进程，并保持运行</translation>
    </message>
    <message>
        <source>{workload}, break-even map</source>
        <translation>{workload}，持平点对比图</translation>
    </message>
    <message>
        <source>{workload}, width {width}, {batch}</source>
        <translation>{workload}，宽度 {width}，{batch}</translation>
    </message>
    <message>
        <source>{workload}, {batch}</source>
        <translation>{workload}，{batch}</translation>
    </message>
    <message>
        <source>“{race:term}” gets there first</source>
        <translation>“{race:term}”最先到达</translation>
    </message>
    <message>
        <source>“{race:term}” gets there last</source>
        <translation>“{race:term}”最后到达</translation>
    </message>
    <message>
        <source>“{race:term}” reaches a loss of {loss:figure} after {time:seconds}, and an epoch takes it {epoch:seconds}.</source>
        <translation>“{race:term}”用 {time:seconds} 把损失降到 {loss:figure}，每轮用时 {epoch:seconds}。</translation>
    </message>
    <message>
        <source>“{race:term}” trained on too few samples to judge its loss. Give it more time.</source>
        <translation>“{race:term}”训练的样本太少，无法判断其损失。请给它更多时间。</translation>
    </message>
</context>
<context>
    <name>Dialogs</name>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Check this computer</source>
        <translation>检查本机</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Copy the report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>Each device must agree with the CPU, keep honest time, survive running out of memory and take each setting. The report holds no name or path of yours, and is what a bug report needs.</source>
        <translation>每个设备都必须与 CPU 结果一致、计时如实、内存不足后能恢复，并接受每项设置。报告不含你的姓名或路径，反馈问题时附上它即可。</translation>
    </message>
    <message>
        <source>The report is copied. Paste it into your bug report.</source>
        <translation>报告已复制。请粘贴到问题反馈中。</translation>
    </message>
    <message>
        <source>Every check passed.</source>
        <translation>所有检查均已通过。</translation>
    </message>
    <message>
        <source>Some checks failed. Please copy the report and send it to us.</source>
        <translation>部分检查未通过。请复制报告并发给我们。</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Pause or resume</source>
        <translation>暂停或继续</translation>
    </message>
    <message>
        <source>Stop; if nothing runs, end presenting</source>
        <translation>停止；没有任务运行时结束演示</translation>
    </message>
    <message>
        <source>Save the slide</source>
        <translation>保存幻灯片</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>While presenting: start, pause or resume, or replay a recording</source>
        <translation>演示时：开始、暂停或继续，或回放录像</translation>
    </message>
    <message>
        <source>While presenting: one chart at a time, or the next lesson</source>
        <translation>演示时：逐张显示图表，或进入下一课</translation>
    </message>
    <message>
        <source>While presenting: scroll</source>
        <translation>演示时：滚动</translation>
    </message>
    <message>
        <source>While presenting: double the batch size or the width; with Shift, halve it</source>
        <translation>演示时：批量大小或宽度加倍；按住 Shift 则减半</translation>
    </message>
    <message>
        <source>While presenting: show a recording of a real GPU</source>
        <translation>演示时：显示真实 GPU 的录像</translation>
    </message>
    <message>
        <source>While presenting a lesson: its last result, or its question again</source>
        <translation>演示课程时：显示上次的结果，或回到问题</translation>
    </message>
    <message>
        <source>While presenting a lesson: predict</source>
        <translation>演示课程时：预测</translation>
    </message>
    <message>
        <source>Wheel, drag, double-click</source>
        <translation>滚轮、拖动、双击</translation>
    </message>
    <message>
        <source>On a chart: zoom, move, reset</source>
        <translation>在图表上：缩放、移动、复位</translation>
    </message>
    <message>
        <source>On a chart: zoom, reset, move; on the map, Enter opens the cell</source>
        <translation>在图表上：缩放、复位、平移；在对比图上按 Enter 打开该格</translation>
    </message>
    <message>
        <source>How it works</source>
        <translation>工作原理</translation>
    </message>
    <message>
        <source>Every contender trains the same weights on the same batches. They take turns in short rounds, so heat and background load hit them alike, and the clock waits for each device to finish.</source>
        <translation>每位选手都用相同的批量训练相同的权重。它们以很短的计时段轮流上场，因此受发热和后台负载的影响相同；计时会等到每个设备真正算完。</translation>
    </message>
    <message>
        <source>The speed-up is the median ratio of those rounds, with a 95% interval. A contender is called faster or slower only if the whole interval lies more than 3% from 1, and only if its first losses agree with the CPU&apos;s. Start-up is reported apart.</source>
        <translation>加速比是各计时段用时之比的中位数，并附 95% 区间。只有整个区间都偏离 1 超过 3%，且最初几步的损失与 CPU 一致，才会判定某位选手更快或更慢。启动时间单独报告。</translation>
    </message>
    <message>
        <source>Built with</source>
        <translation>所用组件</translation>
    </message>
    <message>
        <source>Licence</source>
        <translation>许可证</translation>
    </message>
    <message>
        <source>About Breakeven</source>
        <translation>关于 Breakeven</translation>
    </message>
    <message>
        <source>Shows whether training is faster on the CPU or the GPU, from which size on, and why.</source>
        <translation>展示训练在 CPU 还是 GPU 上更快、从多大规模开始更快，以及为什么。</translation>
    </message>
    <message>
        <source>This is free software under the GNU General Public License, version 3 or later, and comes with no warranty. Its core and its training engine are under the MIT licence.</source>
        <translation>本程序是自由软件，采用 GNU 通用公共许可证第 3 版或更高版本，不提供任何担保。其核心和训练引擎采用 MIT 许可证。</translation>
    </message>
    <message>
        <source>Open the licence texts</source>
        <translation>打开许可证文本</translation>
    </message>
</context>
<context>
    <name>GroupCharts</name>
    <message>
        <source>Time to the same loss</source>
        <translation>达到相同损失的用时</translation>
    </message>
    <message>
        <source>Seconds of training</source>
        <translation>训练时间（秒）</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>%1: there after %2, %3 per epoch</source>
        <translation>%1：%2 到达，每轮 %3</translation>
    </message>
    <message>
        <source>The times appear here as the races end.</source>
        <translation>每场比赛结束后，用时会显示在这里。</translation>
    </message>
    <message>
        <source>The loss that all reach: %1</source>
        <translation>共同达到的损失：%1</translation>
    </message>
    <message>
        <source>no figure</source>
        <translation>无数据</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>未运行</translation>
    </message>
    <message>
        <source>%1 (published)</source>
        <translation>%1（已发表）</translation>
    </message>
    <message>
        <source>(≈ estimated from sampled rounds)</source>
        <translation>（≈ 表示根据抽样计时段估计）</translation>
    </message>
    <message>
        <source>Time for all epochs, with start-up</source>
        <translation>所有轮的总用时（含启动）</translation>
    </message>
    <message>
        <source>Time per epoch</source>
        <translation>每轮用时</translation>
    </message>
    <message>
        <source>Each “faster” compares the training alone, without start-up.</source>
        <translation>“倍速”只比较训练本身，不含启动。</translation>
    </message>
    <message>
        <source>Nothing could be measured.</source>
        <translation>没能测到任何数据。</translation>
    </message>
    <message>
        <source>It has a warning that may change its answer.</source>
        <translation>它有一条可能影响结论的警告。</translation>
    </message>
    <message>
        <source>* is what differs.</source>
        <translation>* 表示不同之处。</translation>
    </message>
    <message>
        <source>Who is faster, and by how much</source>
        <translation>谁更快，快多少</translation>
    </message>
    <message>
        <source>Each line is a 95% interval.</source>
        <translation>竖线为 95% 区间。</translation>
    </message>
    <message>
        <source>Races, oldest first</source>
        <translation>比赛（从早到晚）</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Up to eight loss curves of one kind are drawn here.</source>
        <translation>这里最多绘制八条同类的损失曲线。</translation>
    </message>
    <message>
        <source>Times as fast</source>
        <translation>速度倍数</translation>
    </message>
    <message>
        <source>tie or unclear</source>
        <translation>持平或尚不确定</translation>
    </message>
    <message>
        <source>No result has a verdict.</source>
        <translation>所有结果都没有结论。</translation>
    </message>
    <message>
        <source>The computers, fastest first</source>
        <translation>各台电脑，从快到慢</translation>
    </message>
    <message>
        <source>A typical epoch, and how far each is when the fastest has done it.</source>
        <translation>典型的一轮用时，以及最快者完成时各自的进度。</translation>
    </message>
    <message>
        <source>A typical step, and how far each is when the fastest has done it.</source>
        <translation>典型的一步用时，以及最快者完成时各自的进度。</translation>
    </message>
    <message>
        <source>This race: %1</source>
        <translation>本场：%1</translation>
    </message>
    <message>
        <source>Recorded: %1</source>
        <translation>录像：%1</translation>
    </message>
    <message>
        <source>Among recorded computers</source>
        <translation>与录像中的电脑相比</translation>
    </message>
    <message>
        <source>The same step, on each one&apos;s fastest device. They did not take turns.</source>
        <translation>同样的一步，各取最快的设备。它们没有轮流运行。</translation>
    </message>
</context>
<context>
    <name>MapCharts</name>
    <message>
        <source>Batch %1, width %2 (%3 parameters)</source>
        <translation>批量 %1，宽度 %2（%3 个参数）</translation>
    </message>
    <message>
        <source>Batch %1 (%2 parameters)</source>
        <translation>批量 %1（%2 个参数）</translation>
    </message>
    <message>
        <source>%1: about %2 per epoch</source>
        <translation>%1：每轮约 %2</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Not measured: this is filled in between measured cells.</source>
        <translation>未测量：这是在已测的格之间插值得到的。</translation>
    </message>
    <message>
        <source>Click to open it as a race.</source>
        <translation>点击可作为比赛打开。</translation>
    </message>
    <message>
        <source>Break-even map</source>
        <translation>持平点对比图</translation>
    </message>
    <message>
        <source>Each cell is a short race at one batch size and one width. The line between the wins and the losses is where the contenders break even.</source>
        <translation>每一格都是某个批量大小和宽度下的一场短比赛。胜负之间的分界线就是选手的持平线。</translation>
    </message>
    <message>
        <source>Estimated time per epoch</source>
        <translation>估计每轮用时</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批量大小</translation>
    </message>
    <message>
        <source>Model width</source>
        <translation>模型宽度</translation>
    </message>
    <message>
        <source>Who is faster, and by how much</source>
        <translation>谁更快，快多少</translation>
    </message>
    <message>
        <source>Each cell is estimated from a short race. The line is firm where both of its cells have a clear verdict, and dashed beside an unclear one.</source>
        <translation>每一格都由一场短比赛估计得出。两侧的格都有明确结论时画实线，挨着尚不确定的格时画虚线。</translation>
    </message>
    <message>
        <source>break-even</source>
        <translation>持平线</translation>
    </message>
    <message>
        <source>Where the line is dashed, the cell beside it is unclear.</source>
        <translation>虚线旁边的格尚不确定。</translation>
    </message>
    <message>
        <source>≈ marks what is filled in between measured cells.</source>
        <translation>≈ 表示在已测的格之间插值得到。</translation>
    </message>
    <message>
        <source>ms</source>
        <translation>ms</translation>
    </message>
    <message>
        <source>Time per epoch against %1.</source>
        <translation>每轮用时随%1的变化。</translation>
    </message>
    <message>
        <source>This was not measured.</source>
        <translation>此项未测量。</translation>
    </message>
    <message>
        <source>By batch size</source>
        <translation>按批量大小</translation>
    </message>
    <message>
        <source>Estimated epoch at width %1</source>
        <translation>宽度为 %1 时的估计每轮用时</translation>
    </message>
    <message>
        <source>By width</source>
        <translation>按宽度</translation>
    </message>
    <message>
        <source>Estimated epoch at batch %1</source>
        <translation>批量为 %1 时的估计每轮用时</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>By sample count</source>
        <translation>按样本数</translation>
    </message>
    <message>
        <source>Estimated epoch by sample count</source>
        <translation>不同样本数的估计每轮用时</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source> (and %1 more)</source>
        <translation>（另有 %1 项）</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>警告：%1</translation>
    </message>
    <message>
        <source>&lt;b&gt;Warning.&lt;/b&gt; </source>
        <translation>&lt;b&gt;警告：&lt;/b&gt;</translation>
    </message>
    <message>
        <source>Recorded on %1</source>
        <translation>录制于 %1</translation>
    </message>
</context>
<context>
    <name>RaceCharts</name>
    <message>
        <source>Milliseconds</source>
        <translation>毫秒</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Time per epoch</source>
        <translation>每轮用时</translation>
    </message>
    <message>
        <source>No whole epoch was trained, so this is estimated from the rounds.</source>
        <translation>没有训练完整的一轮，用时由各计时段估计。</translation>
    </message>
    <message>
        <source>An epoch is one pass over all the samples. Start-up is left out.</source>
        <translation>一轮（epoch）就是把全部样本过一遍。不含启动时间。</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮</translation>
    </message>
    <message>
        <source>The time of each pass over the samples appears here.</source>
        <translation>这里将显示每一轮的用时。</translation>
    </message>
    <message>
        <source>Where a step&apos;s time goes</source>
        <translation>每一步的时间花在哪里</translation>
    </message>
    <message>
        <source>A step trains on one batch. Fixed overhead is what handing over its operations costs, however small they are. The shares come from a short pass after the race, and the length of a bar from the race&apos;s time per epoch.</source>
        <translation>一步训练一个批量。固定开销是下发算子的代价，算子再小也省不掉。各部分的占比来自比赛后的一次简短测量，条形长度来自比赛中的每轮用时。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / 共 %2</translation>
    </message>
    <message>
        <source>After the race, one step is split into its parts here.</source>
        <translation>比赛结束后，这里会把一步分解成几部分。</translation>
    </message>
    <message>
        <source>No step was split into its parts.</source>
        <translation>没有分解任何一步。</translation>
    </message>
    <message>
        <source>Nothing was timed.</source>
        <translation>没有计时数据。</translation>
    </message>
    <message>
        <source>The time limit ended the race after %1 of %2 epochs.</source>
        <translation>达到时间上限，比赛在 %2 轮中的第 %1 轮后结束。</translation>
    </message>
    <message>
        <source>The race ended after %1 of %2 epochs.</source>
        <translation>比赛在 %2 轮中的第 %1 轮后结束。</translation>
    </message>
    <message>
        <source>%1: typically %2</source>
        <translation>%1：通常 %2</translation>
    </message>
    <message>
        <source>%1, epoch %2: about %3 (estimated)</source>
        <translation>%1，第 %2 轮：约 %3（估计）</translation>
    </message>
    <message>
        <source>%1, epoch %2: %3</source>
        <translation>%1，第 %2 轮：%3</translation>
    </message>
    <message>
        <source>estimated from rounds</source>
        <translation>根据计时段估计</translation>
    </message>
    <message>
        <source>training points (a sample)</source>
        <translation>训练数据点（抽样）</translation>
    </message>
    <message>
        <source>What the model writes</source>
        <translation>模型生成的文本</translation>
    </message>
    <message>
        <source>After “…%1”:</source>
        <translation>续写“…%1”：</translation>
    </message>
    <message>
        <source>%1: %2% of next characters right</source>
        <translation>%1：下一个字符的预测准确率为 %2%</translation>
    </message>
    <message>
        <source>What the model learned</source>
        <translation>模型学到了什么</translation>
    </message>
    <message>
        <source>Held-out images are those that it was not trained on.</source>
        <translation>测试集图像是模型训练时没有见过的。</translation>
    </message>
    <message>
        <source>Held-out images</source>
        <translation>测试集图像</translation>
    </message>
    <message>
        <source>Training images</source>
        <translation>训练集图像</translation>
    </message>
    <message>
        <source>%1: %2% right</source>
        <translation>%1：准确率 %2%</translation>
    </message>
    <message>
        <source>%1% of held-out images right</source>
        <translation>测试集准确率 %1%</translation>
    </message>
    <message>
        <source>%1% of training images right</source>
        <translation>训练集准确率 %1%</translation>
    </message>
    <message>
        <source>The inputs are random, so there is nothing to learn. The timing holds all the same.</source>
        <translation>输入是随机的，所以没有可学的内容。计时仍然有效。</translation>
    </message>
    <message>
        <source>This model&apos;s outputs are neither classes nor pictures, so there is nothing to show.</source>
        <translation>这个模型的输出既不是类别也不是图像，所以没有可显示的内容。</translation>
    </message>
    <message>
        <source>The model&apos;s answers appear here, and sharpen as it learns.</source>
        <translation>这里将显示模型的输出，它会越学越清晰。</translation>
    </message>
    <message>
        <source>The model was not tested.</source>
        <translation>没有测试模型。</translation>
    </message>
    <message>
        <source>Learned so far: the average image</source>
        <translation>目前学到的：平均图像</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>The loss says how wrong the model still is; here it is the %1. By step the curves coincide, which shows that all did the same work.</source>
        <translation>损失表示模型还有多大误差，这里用的是%1。按步数显示时各曲线重合，说明大家做的工作相同。</translation>
    </message>
    <message>
        <source>Seconds of training</source>
        <translation>训练时间（秒）</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>The loss falls here as the model learns.</source>
        <translation>随着模型学习，这里的损失会下降。</translation>
    </message>
    <message>
        <source>No step was finished.</source>
        <translation>一步都没有完成。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>%1 samples/s</source>
        <translation>%1 样本/秒</translation>
    </message>
    <message>
        <source>%1 steps/s</source>
        <translation>%1 步/秒</translation>
    </message>
    <message>
        <source>The race</source>
        <translation>比赛</translation>
    </message>
    <message>
        <source>They run one after the other, through the same work.</source>
        <translation>选手依次完成相同的工作。</translation>
    </message>
    <message>
        <source>They take turns; each is drawn by its own training time.</source>
        <translation>选手轮流运行，各按自己的训练时间显示。</translation>
    </message>
    <message>
        <source>All train the same model on the same batches. A clock runs only while its contender trains, so start-up is not in it.</source>
        <translation>所有选手用相同的批量训练同一个模型。各自的时钟只在训练时走动，不含启动时间。</translation>
    </message>
    <message>
        <source>Each contender gets a lane here, and the faster one pulls ahead.</source>
        <translation>每位选手在这里有一条赛道，快的会跑到前面。</translation>
    </message>
    <message>
        <source>%1× faster than %2</source>
        <translation>速度是 %2 的 %1 倍</translation>
    </message>
    <message>
        <source>A typical epoch, and how far each is when the fastest has done it.</source>
        <translation>典型的一轮用时，以及最快者完成时各自的进度。</translation>
    </message>
    <message>
        <source>A typical step, and how far each is when the fastest has done it.</source>
        <translation>典型的一步用时，以及最快者完成时各自的进度。</translation>
    </message>
    <message>
        <source>The times come from the same rounds and trials as the headline, so dividing them gives its speed-up. Start-up is left out.</source>
        <translation>这些用时与标题来自相同的计时段和试验，因此相除即得标题中的加速比。不含启动时间。</translation>
    </message>
    <message>
        <source>Who races</source>
        <translation>参赛选手</translation>
    </message>
    <message>
        <source>Will it hold next time?</source>
        <translation>下次还成立吗？</translation>
    </message>
    <message>
        <source>The race is trial 1. The others repeat it briefly in fresh processes, which have other luck. From three trials on, the band is where the next run should fall 19 times in 20.</source>
        <translation>比赛本身是第 1 次试验。其余试验在新进程中简短地重复比赛，各进程的随机波动不同。试验达到三次后，阴影表示下一次运行有 95% 的概率落入的区间。</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>试验</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>The band is for the next run.</source>
        <translation>阴影是下一次运行的区间。</translation>
    </message>
    <message>
        <source>The band is for this run only.</source>
        <translation>阴影只是本次运行的区间。</translation>
    </message>
    <message>
        <source>There is no verdict to confirm.</source>
        <translation>没有可确认的结论。</translation>
    </message>
    <message>
        <source>A step here has its share of what an epoch pays once, such as validation. The shares come from a short pass after the race, and the length of a bar from the race.</source>
        <translation>这里的一步含每轮只发生一次的开销（如验证）所分摊的部分。各项占比来自比赛之后的一次简短测量，条形的长度来自比赛本身。</translation>
    </message>
    <message>
        <source>The lines that take the time</source>
        <translation>最耗时的代码行</translation>
    </message>
    <message>
        <source>Each line has the time of all that it calls in libraries. The colours are those of the step&apos;s parts.</source>
        <translation>每一行包含它所调用的库代码的全部用时。颜色与一步中各部分的颜色相同。</translation>
    </message>
    <message>
        <source>After the race, the script&apos;s slowest lines appear here.</source>
        <translation>比赛结束后，这里会显示脚本中最慢的几行。</translation>
    </message>
    <message>
        <source>No line was measured.</source>
        <translation>没有测量任何代码行。</translation>
    </message>
    <message>
        <source>Time per step</source>
        <translation>每步用时</translation>
    </message>
    <message>
        <source>Each point is the mean of one round. Start-up is left out.</source>
        <translation>每个点是一个计时段的平均值，不含启动时间。</translation>
    </message>
    <message>
        <source>The time of a step appears here.</source>
        <translation>这里会显示每步的用时。</translation>
    </message>
    <message>
        <source>What makes it faster</source>
        <translation>什么能让它更快</translation>
    </message>
    <message>
        <source>Each bar is the time that is left. A move&apos;s own figure comes from a short race, and may look too good. The last bar comes from fresh trials of all kept moves together.</source>
        <translation>每个条形表示剩下的用时。每项改动自己的数字来自简短的比赛，可能偏乐观。最后一个条形来自对全部保留改动的新试验。</translation>
    </message>
    <message>
        <source>%1 with start-up</source>
        <translation>共 %1（含启动）</translation>
    </message>
    <message>
        <source>%1 per step</source>
        <translation>每步 %1</translation>
    </message>
    <message>
        <source>As it is</source>
        <translation>原样</translation>
    </message>
    <message>
        <source>All, in fresh trials</source>
        <translation>全部合在一起（新的试验）</translation>
    </message>
</context>
<context>
    <name>Sketches</name>
    <message>
        <source>One batch and the network</source>
        <translation>一个批量与网络</translation>
    </message>
    <message>
        <source>Each tile is one sample of a batch. Each column is a layer, with one more dot for each doubling of its units.</source>
        <translation>每个方块是批量中的一个样本。每一列是一层，单元数每翻一倍就多一个点。</translation>
    </message>
    <message>
        <source>%1 parameters</source>
        <translation>%1 个参数</translation>
    </message>
    <message>
        <source>What is trained</source>
        <translation>训练的是什么</translation>
    </message>
</context>
<context>
    <name>Terms</name>
    <message>
        <source>built-in digits</source>
        <translation>内置数字</translation>
    </message>
    <message>
        <source>noisy parabola</source>
        <translation>带噪声的抛物线</translation>
    </message>
    <message>
        <source>cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>slower cores</source>
        <translation>较慢核心数</translation>
    </message>
    <message>
        <source>GPU cores</source>
        <translation>GPU 核心数</translation>
    </message>
    <message>
        <source>threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>instructions</source>
        <translation>指令集</translation>
    </message>
    <message>
        <source>compute capability</source>
        <translation>计算能力</translation>
    </message>
    <message>
        <source>platform</source>
        <translation>平台</translation>
    </message>
    <message>
        <source>driver</source>
        <translation>驱动</translation>
    </message>
    <message>
        <source>NVIDIA H100</source>
        <translation>NVIDIA H100</translation>
    </message>
    <message>
        <source>NVIDIA H200</source>
        <translation>NVIDIA H200</translation>
    </message>
    <message>
        <source>NVIDIA H100, CUDA and OpenCL</source>
        <translation>NVIDIA H100，CUDA 与 OpenCL</translation>
    </message>
    <message>
        <source>T-shirt/top</source>
        <translation>T 恤</translation>
    </message>
    <message>
        <source>Trouser</source>
        <translation>裤子</translation>
    </message>
    <message>
        <source>Pullover</source>
        <translation>套衫</translation>
    </message>
    <message>
        <source>Dress</source>
        <translation>连衣裙</translation>
    </message>
    <message>
        <source>Coat</source>
        <translation>外套</translation>
    </message>
    <message>
        <source>Sandal</source>
        <translation>凉鞋</translation>
    </message>
    <message>
        <source>Shirt</source>
        <translation>衬衫</translation>
    </message>
    <message>
        <source>Sneaker</source>
        <translation>运动鞋</translation>
    </message>
    <message>
        <source>Bag</source>
        <translation>包</translation>
    </message>
    <message>
        <source>Ankle boot</source>
        <translation>短靴</translation>
    </message>
    <message>
        <source>Small batches: why the GPU loses</source>
        <translation>小批量：GPU 为什么会输</translation>
    </message>
    <message>
        <source>At which batch size does the GPU first beat the CPU?</source>
        <translation>批量多大时，GPU 首次胜过 CPU？</translation>
    </message>
    <message>
        <source>Every step has a fixed cost: each operation must be handed to the device, however little it does. A small batch pays that cost for a few samples and leaves most of a GPU&apos;s cores idle. A larger batch does the same arithmetic in fewer steps.</source>
        <translation>每一步都有固定开销：每个算子无论多小，都得交给设备执行。小批量只为几个样本就付出这份开销，还让 GPU 的大部分核心闲着。更大的批量用更少的步数完成同样的运算。</translation>
    </message>
    <message>
        <source>This computer has no GPU that Breakeven can use. The nearest real experiment is one CPU thread against all of them: more cores also need enough work in each step.</source>
        <translation>本机没有 Breakeven 可用的 GPU。最接近的真实实验是让单个 CPU 线程与全部线程比赛：多个核心同样需要每步有足够的工作量。</translation>
    </message>
    <message>
        <source>At which batch size do all threads first beat one?</source>
        <translation>批量多大时，全部线程首次胜过单线程？</translation>
    </message>
    <message>
        <source>Every step has a fixed cost that extra threads do not share. A small batch pays it for a few samples; a larger batch does the same arithmetic in fewer steps. A GPU is the same story with thousands of cores and a higher fixed cost.</source>
        <translation>每一步都有固定开销，增加线程也分担不了。小批量只为几个样本就付出这份开销；更大的批量用更少的步数完成同样的运算。GPU 也是同样的道理，只是核心有数千个，固定开销也更高。</translation>
    </message>
    <message>
        <source>Batch 32</source>
        <translation>批量 32</translation>
    </message>
    <message>
        <source>Batch 1024</source>
        <translation>批量 1024</translation>
    </message>
    <message>
        <source>Bigger models: where it starts to win</source>
        <translation>更大的模型：从哪里开始获胜</translation>
    </message>
    <message>
        <source>At which model width does the GPU first beat the CPU?</source>
        <translation>模型多宽时，GPU 首次胜过 CPU？</translation>
    </message>
    <message>
        <source>A wider model has the same number of operations in each step, but each does far more arithmetic. The fixed cost and the loading of data stay as they were, so the device with the higher matrix rate pulls ahead, until memory runs short.</source>
        <translation>模型加宽后，每步的算子数量不变，但每个算子的运算量大得多。固定开销和数据加载保持不变，因此矩阵运算更快的设备会逐渐领先，直到内存吃紧。</translation>
    </message>
    <message>
        <source>This computer has no GPU that Breakeven can use. The nearest real experiment is one CPU thread against all of them.</source>
        <translation>本机没有 Breakeven 可用的 GPU。最接近的真实实验是让单个 CPU 线程与全部线程比赛。</translation>
    </message>
    <message>
        <source>built-in text</source>
        <translation>内置文本</translation>
    </message>
    <message>
        <source>random inputs</source>
        <translation>随机输入</translation>
    </message>
    <message>
        <source>airplane</source>
        <translation>飞机</translation>
    </message>
    <message>
        <source>automobile</source>
        <translation>汽车</translation>
    </message>
    <message>
        <source>bird</source>
        <translation>鸟</translation>
    </message>
    <message>
        <source>cat</source>
        <translation>猫</translation>
    </message>
    <message>
        <source>deer</source>
        <translation>鹿</translation>
    </message>
    <message>
        <source>dog</source>
        <translation>狗</translation>
    </message>
    <message>
        <source>frog</source>
        <translation>青蛙</translation>
    </message>
    <message>
        <source>horse</source>
        <translation>马</translation>
    </message>
    <message>
        <source>other load</source>
        <translation>其他负载</translation>
    </message>
    <message>
        <source>ship</source>
        <translation>船</translation>
    </message>
    <message>
        <source>truck</source>
        <translation>卡车</translation>
    </message>
    <message>
        <source>A step costs something however little it does, so a small batch wastes a fast device.</source>
        <translation>每一步无论做多少都有固定开销，所以小批量会浪费快速的设备。</translation>
    </message>
    <message>
        <source>Three kinds of network</source>
        <translation>三种网络</translation>
    </message>
    <message>
        <source>The more arithmetic each operation carries, the more a wider device gains.</source>
        <translation>每个操作承担的运算越多，核心多的设备优势越大。</translation>
    </message>
    <message>
        <source>On which kind of network does the GPU do best against the CPU?</source>
        <translation>与 CPU 相比，GPU 在哪种网络上最占优势？</translation>
    </message>
    <message>
        <source>What counts is how much arithmetic each operation carries. A dense layer uses each weight once for a sample, so it mostly moves memory. A convolution uses each weight at every pixel, and a transformer at every character, so they give a GPU far more to do for each launch. All three have the same batch size.</source>
        <translation>关键在于每个算子包含多少运算。在全连接层中，每个权重对一个样本只用一次，所以主要是在读写内存。卷积在每个像素上都要用到每个权重，Transformer 在每个字符上也是如此，所以每次启动内核，GPU 分到的计算都多得多。三者的批量大小相同。</translation>
    </message>
    <message>
        <source>On which kind of network do all threads do best against one?</source>
        <translation>与单线程相比，全部线程在哪种网络上最占优势？</translation>
    </message>
    <message>
        <source>What counts is how much arithmetic each operation carries. A dense layer uses each weight once for a sample, so it mostly moves memory. A convolution uses each weight at every pixel, and a transformer at every character, so they have far more to share among the cores. All three have the same batch size.</source>
        <translation>关键在于每个算子包含多少运算。在全连接层中，每个权重对一个样本只用一次，所以主要是在读写内存。卷积在每个像素上都要用到每个权重，Transformer 在每个字符上也是如此，所以可以分给各个核心的计算多得多。三者的批量大小相同。</translation>
    </message>
    <message>
        <source>Dense layers</source>
        <translation>全连接层</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Is the CPU getting a fair race?</source>
        <translation>对 CPU 来说，这场比赛公平吗？</translation>
    </message>
    <message>
        <source>A race is fair only when both sides do their best.</source>
        <translation>双方都尽了全力，比赛才公平。</translation>
    </message>
    <message>
        <source>The CPU trains in three ways, against the GPU as tutorials use it. Who is fastest?</source>
        <translation>CPU 用三种方案训练，对手是按教程写法使用的 GPU。谁最快？</translation>
    </message>
    <message>
        <source>All do the same arithmetic and get the same losses. The tutorial&apos;s loop converts every image anew and updates the weights in many small operations. The tuned recipe stops that. The fastest plans the whole step once, with the best matrix kernels for this processor. A break-even point is only as true as the slower side&apos;s best effort.</source>
        <translation>它们做的运算相同，得到的损失也相同。教程中的循环每次都重新转换每张图像，并用许多小算子来更新权重。调优方案省去了这些。极速方案把整个训练步一次性规划好，使用最适合该处理器的矩阵计算内核。只有较慢的一方尽了全力，持平点才可信。</translation>
    </message>
    <message>
        <source>This computer has no GPU that Breakeven can use, so the CPU&apos;s three recipes race each other.</source>
        <translation>本机没有 Breakeven 可用的 GPU，所以由 CPU 的三种方案互相比赛。</translation>
    </message>
    <message>
        <source>The CPU trains in three ways. Which is fastest?</source>
        <translation>CPU 用三种方案训练。哪一种最快？</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>极速</translation>
    </message>
    <message>
        <source>Batch 64</source>
        <translation>批量 64</translation>
    </message>
    <message>
        <source>Why is my GPU idle?</source>
        <translation>我的 GPU 为什么闲着？</translation>
    </message>
    <message>
        <source>Before you buy a faster device, find out what the step waits for.</source>
        <translation>购买更快的设备之前，先弄清每一步在等什么。</translation>
    </message>
    <message>
        <source>This script barely uses the GPU. What will speed it up most?</source>
        <translation>这个脚本几乎没用上 GPU。改哪里提速最多？</translation>
    </message>
    <message>
        <source>data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>The script builds every sample anew in each epoch, one at a time and on one CPU core. The GPU can only wait for that. Samples that never change can be built once, and a whole batch is then one slice of a tensor.</source>
        <translation>脚本在每一轮都用一个 CPU 核心逐个重新构造样本，GPU 只能等待。不会变的样本只需构造一次，之后整批数据就只是张量的一个切片。</translation>
    </message>
    <message>
        <source>This computer has no GPU that Breakeven can use. The script has the same fault on the CPU, where it is tuned instead.</source>
        <translation>这台电脑没有 Breakeven 可用的 GPU。脚本在 CPU 上也有同样的问题，因此改在 CPU 上调优。</translation>
    </message>
    <message>
        <source>This script is slow. What will speed it up most?</source>
        <translation>这个脚本很慢。改哪里提速最多？</translation>
    </message>
    <message>
        <source>The script builds every sample anew in each epoch, one at a time and on one CPU core. A GPU could only wait for that. Samples that never change can be built once, and a whole batch is then one slice of a tensor.</source>
        <translation>脚本在每一轮都用一个 CPU 核心逐个重新构造样本，即使有 GPU 也只能等待。不会变的样本只需构造一次，之后整批数据就只是张量的一个切片。</translation>
    </message>
    <message>
        <source>A slow script</source>
        <translation>一个很慢的脚本</translation>
    </message>
    <message>
        <source>More cores pay only once each step has enough arithmetic for them.</source>
        <translation>只有每一步的运算量足够大，更多的核心才划算。</translation>
    </message>
    <message>
        <source>At which model width do all threads first beat one?</source>
        <translation>模型多宽时，全部线程首次胜过单线程？</translation>
    </message>
    <message>
        <source>A wider model has the same number of operations in each step, but each does far more arithmetic. Loading the data runs on one thread and stays as it was, so the share that more cores can speed up grows with the width.</source>
        <translation>模型加宽后，每步的算子数量不变，但每个算子的运算量大得多。数据加载在单个线程上运行，用时不变，因此能靠多核加速的部分所占比例随宽度增大。</translation>
    </message>
    <message>
        <source>Width 16</source>
        <translation>宽度 16</translation>
    </message>
    <message>
        <source>Width 64</source>
        <translation>宽度 64</translation>
    </message>
    <message>
        <source>Width 256</source>
        <translation>宽度 256</translation>
    </message>
    <message>
        <source>Width 3944</source>
        <translation>宽度 3944</translation>
    </message>
    <message>
        <source>Feeding the device</source>
        <translation>给设备供应数据</translation>
    </message>
    <message>
        <source>A device can train no faster than it gets its data.</source>
        <translation>设备的训练速度不可能超过它获得数据的速度。</translation>
    </message>
    <message>
        <source>Which way of feeding the GPU trains fastest?</source>
        <translation>用哪种方式给 GPU 供应数据，训练最快？</translation>
    </message>
    <message>
        <source>resident data</source>
        <translation>数据常驻设备</translation>
    </message>
    <message>
        <source>Each contender changes one thing. DataLoader(…, num_workers=2) builds batches while the device computes. DataLoader(…, pin_memory=True) lets CUDA copy without stopping. images = images.to(device), once, leaves nothing to build or copy, if the set fits.</source>
        <translation>每位选手只改一处。DataLoader(…, num_workers=2) 在设备计算的同时组装批量。DataLoader(…, pin_memory=True) 让 CUDA 复制时不必停下来。只要放得下整个数据集，执行一次 images = images.to(device) 之后就再也不用组装或复制。</translation>
    </message>
    <message>
        <source>This computer has no GPU that Breakeven can use, so the CPU is fed in the same ways. Pinned memory is left out: it only serves copies to a GPU.</source>
        <translation>本机没有 Breakeven 可用的 GPU，因此改用同样的几种方式给 CPU 供应数据。锁页内存已略过：它只对向 GPU 复制数据有用。</translation>
    </message>
    <message>
        <source>Which way of feeding the CPU trains fastest?</source>
        <translation>用哪种方式给 CPU 供应数据，训练最快？</translation>
    </message>
    <message>
        <source>Each contender changes one thing. DataLoader(…, num_workers=2) builds batches ahead, but on the same cores that train. Converting the whole set to one tensor, once, leaves only a gather for each step.</source>
        <translation>每位选手只改一处。DataLoader(…, num_workers=2) 会提前组装批量，但用的正是负责训练的那些核心。把整个数据集一次性转成一个张量后，每步只需按索引取数。</translation>
    </message>
    <message>
        <source>A million points</source>
        <translation>一百万个点</translation>
    </message>
    <message>
        <source>With little arithmetic for each number, memory decides the race.</source>
        <translation>每个数上的运算很少时，决定胜负的是内存。</translation>
    </message>
    <message>
        <source>One small network, a million points, no loader: which device is fastest?</source>
        <translation>一个小网络、一百万个点、不用数据加载器：哪个设备最快？</translation>
    </message>
    <message>
        <source>The model has 31 parameters, but every step passes ten million hidden values through memory several times. There is next to no arithmetic for each byte, so the race is decided by memory bandwidth and by the allocator, not by the matrix rate. Each figure is the mean of three runs.</source>
        <translation>模型只有 31 个参数，但每一步都要在内存中把一千万个隐藏层的值读写好几遍。每个字节对应的运算几乎为零，因此决定胜负的是内存带宽和内存分配器，而不是矩阵运算速度。每个数字都是三次运行的平均值。</translation>
    </message>
    <message>
        <source>Are two GPUs faster than one?</source>
        <translation>两块 GPU 比一块快吗？</translation>
    </message>
    <message>
        <source>Sharing a step pays only when each part is larger than the cost of sharing.</source>
        <translation>只有每份工作大于分工的开销，分担一步才划算。</translation>
    </message>
    <message>
        <source>For which job do all the GPUs together first beat one?</source>
        <translation>在哪个任务上，所有 GPU 合力首次胜过单块 GPU？</translation>
    </message>
    <message>
        <source>For which job do two threads first beat one?</source>
        <translation>在哪个任务上，两个线程首次胜过单线程？</translation>
    </message>
    <message>
        <source>Twice the cores never gives twice the speed: the fixed cost of a step is not shared. Two GPUs have that limit too, and must also exchange every gradient and weight at every step.</source>
        <translation>核心翻倍，速度却不会翻倍：每步的固定开销无法分担。两块 GPU 同样受此限制，而且每一步还得交换全部梯度和权重。</translation>
    </message>
    <message>
        <source>Small: width 64, batch 16</source>
        <translation>小：宽度 64，批量 16</translation>
    </message>
    <message>
        <source>Medium: width 256, batch 1024</source>
        <translation>中：宽度 256，批量 1024</translation>
    </message>
    <message>
        <source>Large: width 1024, batch 4096</source>
        <translation>大：宽度 1024，批量 4096</translation>
    </message>
    <message>
        <source>cuDNN: fast or repeatable?</source>
        <translation>cuDNN：要快还是要可复现？</translation>
    </message>
    <message>
        <source>Choosing the best algorithm costs time again for each new input size.</source>
        <translation>每遇到一种新的输入尺寸，挑选最佳算法都要再花一次时间。</translation>
    </message>
    <message>
        <source>With inputs of one size, which cuDNN setting trains fastest?</source>
        <translation>输入尺寸固定时，哪种 cuDNN 设置训练最快？</translation>
    </message>
    <message>
        <source>torch.backends.cudnn.benchmark = True tries several convolution algorithms for each new input size and keeps the fastest, so it pays again for each size that it meets. torch.backends.cudnn.deterministic = True allows only algorithms that add in a fixed order. Each setting runs twice, to show whether it repeats. All use the tuned recipe, so that loading data does not hide the convolutions.</source>
        <translation>torch.backends.cudnn.benchmark = True 会针对每种新的输入尺寸试用多种卷积算法，并保留最快的，因此每遇到一种新尺寸都要再付出一次开销。torch.backends.cudnn.deterministic = True 只允许按固定顺序求和的算法。每种设置运行两次，以显示能否复现。所有选手都使用调优方案，以免数据加载掩盖卷积的差别。</translation>
    </message>
    <message>
        <source>cuDNN needs an NVIDIA GPU with CUDA, which this computer lacks. The nearest real experiment runs the same CNN twice on all CPU threads and twice on one.</source>
        <translation>cuDNN 需要支持 CUDA 的 NVIDIA GPU，而本机没有。最接近的真实实验是把同一个卷积神经网络用全部 CPU 线程运行两次，再用单线程运行两次。</translation>
    </message>
    <message>
        <source>With inputs of one size, which trains the CNN fastest?</source>
        <translation>输入尺寸固定时，谁训练卷积神经网络最快？</translation>
    </message>
    <message>
        <source>Floating-point sums depend on their order. A run repeats bit for bit only if the work is split the same way each time. On an NVIDIA GPU, cudnn.benchmark gives up that promise for speed and cudnn.deterministic keeps it.</source>
        <translation>浮点数求和的结果与顺序有关。只有每次都以同样的方式划分工作，结果才能逐位复现。在 NVIDIA GPU 上，cudnn.benchmark 为了速度放弃这一保证，cudnn.deterministic 则保留它。</translation>
    </message>
    <message>
        <source>One input size</source>
        <translation>一种输入尺寸</translation>
    </message>
    <message>
        <source>32 input sizes, first epoch</source>
        <translation>32 种输入尺寸，第一轮</translation>
    </message>
    <message>
        <source>How to fool yourself</source>
        <translation>如何骗过自己</translation>
    </message>
    <message>
        <source>Warm up first, and wait for the GPU before you stop the clock.</source>
        <translation>先预热，停表之前先等 GPU 算完。</translation>
    </message>
    <message>
        <source>Which timing mistake is furthest from the honest figure?</source>
        <translation>哪种计时错误偏离真实数字最远？</translation>
    </message>
    <message>
        <source>A GPU returns as soon as work is queued, so a clock stopped without torch.cuda.synchronize() times the queueing. That goes wrong as soon as the GPU needs longer for the work than the CPU needs to queue it. Without a warm-up, loading kernels and allocating count as training. loss.item() at every step makes the CPU wait for the GPU, and the GPU for the CPU. These figures are wrong on purpose and get no verdict.</source>
        <translation>GPU 调用在任务排入队列后就立即返回，因此不调用 torch.cuda.synchronize() 就停止计时，测到的只是提交任务的时间。一旦 GPU 完成任务比 CPU 提交任务更耗时，结果就错了。不预热的话，加载内核和分配内存都会算作训练。每步都调用 loss.item()，会让 CPU 等 GPU，GPU 又等 CPU。这些数字是故意测错的，不给出结论。</translation>
    </message>
    <message>
        <source>This lesson needs a GPU: only a device that queues its work can fool the clock. Here the same loops run on the CPU.</source>
        <translation>本课需要 GPU：只有把工作排队执行的设备才会骗过计时。这里改在 CPU 上运行同样的循环。</translation>
    </message>
    <message>
        <source>The winner depends on the batch and the width, so measure your own job.</source>
        <translation>胜负取决于批量和宽度，所以要测量你自己的任务。</translation>
    </message>
    <message>
        <source>Does the bigger batch get there sooner?</source>
        <translation>批量越大，学得越快吗？</translation>
    </message>
    <message>
        <source>A shorter epoch is not faster learning: count the time to the same loss.</source>
        <translation>每轮更短不等于学得更快：要比较达到相同损失所需的时间。</translation>
    </message>
    <message>
        <source>Which batch size reaches the same loss first?</source>
        <translation>哪个批量大小最先达到相同的损失？</translation>
    </message>
    <message>
        <source>A larger batch makes an epoch shorter, but updates the weights less often in it. A shorter epoch is therefore not faster learning: what counts is the time to the same loss. All three use one learning rate and one seed; a larger batch can often bear a higher rate.</source>
        <translation>批量越大，一轮的用时越短，但一轮里更新权重的次数也越少。所以一轮更短不等于学得更快，关键是达到相同损失的用时。三场比赛的学习率和随机种子相同；较大的批量往往能承受更高的学习率。</translation>
    </message>
    <message>
        <source>This computer has no GPU that Breakeven can use, so the CPU trains all three.</source>
        <translation>本机没有 Breakeven 可用的 GPU，所以三场都用 CPU 训练。</translation>
    </message>
    <message>
        <source>Batch 256</source>
        <translation>批量 256</translation>
    </message>
    <message>
        <source>Batch 2048</source>
        <translation>批量 2048</translation>
    </message>
    <message>
        <source>A CPU has finished each operation when the call returns, so there is nothing to wait for and little to warm up. That is how these mistakes survive: a timing loop that is right on the CPU goes wrong on a GPU, which returns as soon as work is queued.</source>
        <translation>调用返回时 CPU 已经算完了该算子，因此无需等待，也几乎不用预热。这些错误正是这样留下来的：在 CPU 上正确的计时循环，到 GPU 上就错了，因为 GPU 调用在任务排入队列后就立即返回。</translation>
    </message>
    <message>
        <source>Width 1024</source>
        <translation>宽度 1024</translation>
    </message>
    <message>
        <source>Each GPU gets a share of the batch. From one process, every step must then move all the gradients to one GPU and all the weights back. DDP gives each GPU a process, and exchanges gradients while the backward pass still runs. Either exchange grows with the model and not with the batch, so sharing pays only when each device has much to compute.</source>
        <translation>每个 GPU 分到批次的一部分。用单个进程时，每一步都必须把所有梯度移到一个 GPU，再把所有权重移回来。DDP 为每个 GPU 使用一个进程，并在反向传播仍在进行时交换梯度。两种交换都随模型而不是随批次增长，所以只有当每个设备都有大量计算时，分担才划算。</translation>
    </message>
    <message>
        <source>This computer does not have two GPUs. The nearest real experiment shares the work between two CPU threads, which have the same memory, and between two processes, which exchange gradients as GPUs do.</source>
        <translation>这台电脑没有两个 GPU。最接近的真实实验是把工作分给两个共用内存的 CPU 线程，以及分给两个像 GPU 那样交换梯度的进程。</translation>
    </message>
    <message>
        <source>A small model</source>
        <translation>小模型</translation>
    </message>
    <message>
        <source>A large model</source>
        <translation>大模型</translation>
    </message>
    <message>
        <source>The six published experiments</source>
        <translation>六个已发表的实验</translation>
    </message>
    <message>
        <source>In which of the six does this computer&apos;s GPU first beat its CPU?</source>
        <translation>六个实验中，本机的 GPU 在哪一个里首次胜过 CPU？</translation>
    </message>
    <message>
        <source>Published for an Apple M1: Python PyTorch on MNIST, five epochs, one run each, with start-up and data loading. Only parameter counts were given; the widths here match them within 0.3%.</source>
        <translation>已发表的数据来自 Apple M1：用 Python 版 PyTorch 在 MNIST 上训练五轮，各运行一次，含启动和数据加载。原文只给出了参数量；这里所选宽度的参数量与之相差不超过 0.3%。</translation>
    </message>
    <message>
        <source>The published totals include Python&apos;s data loader, which the built-in engine does not have, so only a race with engine=python is like for like. Compare where the lead changes hands, more than the seconds.</source>
        <translation>已发表的总用时包含 Python 的数据加载器，而内置引擎没有，因此只有使用 engine=python 的比赛才是同等条件。比较时多看在哪里发生反超，少看具体秒数。</translation>
    </message>
    <message>
        <source>This computer has no GPU that Breakeven can use. The six experiments run on one CPU thread and on all of them.</source>
        <translation>本机没有 Breakeven 可用的 GPU。六个实验改为分别用单个 CPU 线程和全部线程运行。</translation>
    </message>
    <message>
        <source>In which of the six do all threads first beat one?</source>
        <translation>六个实验中，全部线程在哪一个里首次胜过单线程？</translation>
    </message>
    <message>
        <source>The published totals include Python&apos;s data loader, which the built-in engine does not have, so only a race with engine=python is like for like.</source>
        <translation>已发表的总用时包含 Python 的数据加载器，而内置引擎没有，因此只有使用 engine=python 的比赛才是同等条件。</translation>
    </message>
    <message>
        <source>Batch 32, width 256</source>
        <translation>批量 32，宽度 256</translation>
    </message>
    <message>
        <source>Batch 512, width 256</source>
        <translation>批量 512，宽度 256</translation>
    </message>
    <message>
        <source>Batch 1024, width 256</source>
        <translation>批量 1024，宽度 256</translation>
    </message>
    <message>
        <source>Batch 1024, width 1872</source>
        <translation>批量 1024，宽度 1872</translation>
    </message>
    <message>
        <source>Batch 1024, width 3944</source>
        <translation>批量 1024，宽度 3944</translation>
    </message>
    <message>
        <source>Batch 1024, width 12776</source>
        <translation>批量 1024，宽度 12776</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Show in folder</source>
        <translation>在文件夹中显示</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ChartView</name>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ComputerDialog</name>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Add to the race</source>
        <translation>加入比赛</translation>
    </message>
    <message>
        <source>Add a computer</source>
        <translation>添加电脑</translation>
    </message>
    <message>
        <source>lab, or me@example.org:2222</source>
        <translation>lab，或 me@example.org:2222</translation>
    </message>
    <message>
        <source>Its devices</source>
        <translation>它的设备</translation>
    </message>
    <message>
        <source>Computer</source>
        <translation>电脑</translation>
    </message>
    <message>
        <source>Find one with PyTorch</source>
        <translation>自动查找装有 PyTorch 的</translation>
    </message>
    <message>
        <source>Only for a script: ~/project</source>
        <translation>仅用于脚本：~/project</translation>
    </message>
    <message>
        <source>Only for a queue: srun --gres=gpu:1</source>
        <translation>仅用于队列：srun --gres=gpu:1</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Breakeven logs in with your own ssh. The other computer needs only a Python with PyTorch, and nothing is installed or left there.</source>
        <translation>Breakeven 用你自己的 ssh 登录。另一台电脑只需要一个带 PyTorch 的 Python，那里不会安装或留下任何东西。</translation>
    </message>
    <message>
        <source>A race is running. Stop it first.</source>
        <translation>有比赛正在进行。请先停止。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ContenderEditor</name>
    <message>
        <source>The same GPU by %1</source>
        <translation>同一 GPU，通过 %1 调用</translation>
    </message>
    <message>
        <source>All GPUs together (%1)</source>
        <translation>所有 GPU 一起（%1）</translation>
    </message>
    <message>
        <source>All %1 devices on the CPU together</source>
        <translation>CPU 上的所有 %1 设备一起</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>Find one with PyTorch</source>
        <translation>自动查找装有 PyTorch 的</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>On the command line: --on %1</source>
        <translation>命令行写法：--on %1</translation>
    </message>
    <message>
        <source>%1 (no PyTorch 2.4 or later)</source>
        <translation>%1（没有 PyTorch 2.4 或更高版本）</translation>
    </message>
    <message>
        <source>Choose a Python interpreter</source>
        <translation>选择 Python 解释器</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ContenderList</name>
    <message>
        <source>+ Add contender</source>
        <translation>+ 添加选手</translation>
    </message>
    <message>
        <source>Race another device, or the same one with other settings.</source>
        <translation>让另一个设备参赛，或让同一设备换一组设置参赛。</translation>
    </message>
    <message>
        <source>Looking for devices…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>Why?</source>
        <translation>为什么？</translation>
    </message>
    <message>
        <source>The devices that were found, and what is missing.</source>
        <translation>找到了哪些设备，还缺少什么。</translation>
    </message>
    <message>
        <source>Add CUDA…</source>
        <translation>添加 CUDA…</translation>
    </message>
    <message>
        <source>Get NVIDIA&apos;s own libraries for your card.</source>
        <translation>为你的显卡获取 NVIDIA 官方的库。</translation>
    </message>
    <message>
        <source>Tick or add at least one contender.</source>
        <translation>请至少勾选或添加一位选手。</translation>
    </message>
    <message>
        <source>Add a computer…</source>
        <translation>添加电脑…</translation>
    </message>
    <message>
        <source>No GPU can be used.</source>
        <translation>没有可用的 GPU。</translation>
    </message>
    <message>
        <source>A device may be missing.</source>
        <translation>可能缺少某个设备。</translation>
    </message>
    <message>
        <source>Settings of %1</source>
        <translation>%1 的设置</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
    <message>
        <source>if your PyTorch has it</source>
        <translation>需你的 PyTorch 支持</translation>
    </message>
    <message>
        <source>not on this computer</source>
        <translation>本机没有</translation>
    </message>
    <message>
        <source>by ssh, when the race starts</source>
        <translation>比赛开始时通过 ssh 连接</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::CudaDialog</name>
    <message>
        <source>Download and add</source>
        <translation>下载并添加</translation>
    </message>
    <message>
        <source>Goes on from where an earlier download ended.</source>
        <translation>从上次下载中断的地方继续。</translation>
    </message>
    <message>
        <source>Add from a folder…</source>
        <translation>从文件夹添加…</translation>
    </message>
    <message>
        <source>Such as a USB stick on which it was saved.</source>
        <translation>例如存有 CUDA 的 U 盘。</translation>
    </message>
    <message>
        <source>Save for a class…</source>
        <translation>为全班保存…</translation>
    </message>
    <message>
        <source>Download into a folder, from which other computers can add it.</source>
        <translation>下载到一个文件夹，供其他电脑从中添加。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Delete the libraries, and what was downloaded.</source>
        <translation>删除这些库和已下载的内容。</translation>
    </message>
    <message>
        <source>Add CUDA</source>
        <translation>添加 CUDA</translation>
    </message>
    <message>
        <source>CUDA is added.</source>
        <translation>已添加 CUDA。</translation>
    </message>
    <message>
        <source>Choose the folder in which CUDA was saved</source>
        <translation>选择存有 CUDA 的文件夹</translation>
    </message>
    <message>
        <source>Choose a folder to save CUDA in</source>
        <translation>选择用来保存 CUDA 的文件夹</translation>
    </message>
    <message>
        <source>Saved. On each computer, choose Add from a folder.</source>
        <translation>已保存。请在每台电脑上选择“从文件夹添加”。</translation>
    </message>
    <message>
        <source>CUDA is removed.</source>
        <translation>已移除 CUDA。</translation>
    </message>
    <message>
        <source>CUDA is in %1.</source>
        <translation>CUDA 位于 %1。</translation>
    </message>
    <message>
        <source>With CUDA %1, your NVIDIA card trains as it does in PyTorch. It is a download of %2, and takes about twice that on the disk.</source>
        <translation>有了 CUDA %1，你的 NVIDIA 显卡就能像在 PyTorch 中那样训练。需要下载 %2，占用的磁盘空间约为其两倍。</translation>
    </message>
    <message>
        <source>No NVIDIA card here is waiting for CUDA. You can still save it for other computers, which takes up to %1.</source>
        <translation>本机没有需要添加 CUDA 的 NVIDIA 显卡。你仍可以为其他电脑保存一份，最多占用 %1。</translation>
    </message>
    <message>
        <source>This Breakeven cannot add CUDA. The packages for Windows and for Linux with MKL can.</source>
        <translation>此 Breakeven 无法添加 CUDA。Windows 安装包和带 MKL 的 Linux 安装包可以。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::DataPicker</name>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>What to train on. You can also drop a file, a folder or an archive on the window.</source>
        <translation>用什么来训练。也可以把文件、文件夹或压缩包拖到窗口上。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Stop loading.</source>
        <translation>停止加载。</translation>
    </message>
    <message>
        <source>Built-in text (synthetic)</source>
        <translation>内置文本（合成）</translation>
    </message>
    <message>
        <source>Random inputs (synthetic)</source>
        <translation>随机输入（合成）</translation>
    </message>
    <message>
        <source>Built-in digits (synthetic)</source>
        <translation>内置数字（合成）</translation>
    </message>
    <message>
        <source>%1 (download %2)</source>
        <translation>%1（需下载 %2）</translation>
    </message>
    <message>
        <source>Open a file…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open a folder of pictures or of data files</source>
        <translation>打开装有图片或数据文件的文件夹</translation>
    </message>
    <message>
        <source>Open a text</source>
        <translation>打开文本</translation>
    </message>
    <message>
        <source>Open a file or an archive of images</source>
        <translation>打开图像数据文件或压缩包</translation>
    </message>
    <message>
        <source>%1×%2 pixels in colour</source>
        <translation>%1×%2 像素，彩色</translation>
    </message>
    <message>
        <source>%1×%2 pixels</source>
        <translation>%1×%2 像素</translation>
    </message>
    <message>
        <source>%1: %2 of %3, %4. %5</source>
        <translation>%1：%2，%3，%4。%5</translation>
    </message>
    <message>
        <source>They time a model, but there is nothing in them to learn.</source>
        <translation>可用来给模型计时，但其中没有可学的内容。</translation>
    </message>
    <message>
        <source>Waiting…</source>
        <translation>等待中…</translation>
    </message>
    <message>
        <source>with labels</source>
        <translation>有标签</translation>
    </message>
    <message>
        <source>without labels</source>
        <translation>无标签</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ExperimentForm</name>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Batch sizes</source>
        <translation>批量大小</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Back to the settings of the first start.</source>
        <translation>恢复为首次启动时的设置。</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>The map&apos;s columns, separated by commas.</source>
        <translation>对比图的各列，用英文逗号分隔。</translation>
    </message>
    <message>
        <source>Widths</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source>The map&apos;s rows, separated by commas.</source>
        <translation>对比图的各行，用英文逗号分隔。</translation>
    </message>
    <message>
        <source>Budget (s)</source>
        <translation>预算（秒）</translation>
    </message>
    <message>
        <source>How long to measure. Spare time goes to the cells near the line.</source>
        <translation>测量多长时间。多余的时间会用在持平线附近的格上。</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Breakeven will log in to this computer with your ssh, and run there what is named: %1</source>
        <translation>Breakeven 将用你的 ssh 登录这台电脑，并在那里运行所指定的内容：%1</translation>
    </message>
    <message>
        <source>Allow and run</source>
        <translation>允许并运行</translation>
    </message>
    <message>
        <source>needs about %1</source>
        <translation>约需 %1 内存</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>更多设置</translation>
    </message>
    <message>
        <source>Sample counts</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Sizes of data set at which to compare the time per sample.</source>
        <translation>在这些数据集大小下比较每个样本的用时。</translation>
    </message>
    <message>
        <source>The budget must be a number of seconds.</source>
        <translation>预算必须是秒数。</translation>
    </message>
    <message>
        <source>This computer lacks the recording&apos;s devices, so %1 race here.</source>
        <translation>本机没有录像中的设备，所以改由 %1 比赛。</translation>
    </message>
    <message>
        <source>This data has only %1 samples.</source>
        <translation>这份数据只有 %1 个样本。</translation>
    </message>
    <message>
        <source>%1 cells</source>
        <translation>%1 格</translation>
    </message>
    <message>
        <source>Race only its model</source>
        <translation>只比较它的模型</translation>
    </message>
    <message>
        <source>Race the whole script</source>
        <translation>比较整个脚本</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ExportDialog</name>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>What to export</source>
        <translation>导出内容</translation>
    </message>
    <message>
        <source>All charts</source>
        <translation>全部图表</translation>
    </message>
    <message>
        <source>Slide (16:9, large type)</source>
        <translation>幻灯片（16:9，大字）</translation>
    </message>
    <message>
        <source>Standard</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>Paper (7 inches wide)</source>
        <translation>论文（宽 7 英寸）</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>PNG resolution</source>
        <translation>PNG 分辨率</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>As PNG, SVG or PDF. Or the whole report as HTML, or its figures as CSV.</source>
        <translation>可存为 PNG、SVG 或 PDF，也可把完整报告存为 HTML，或把数据存为 CSV。</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 矢量图 (*.svg)</translation>
    </message>
    <message>
        <source>PDF document (*.pdf)</source>
        <translation>PDF 文档 (*.pdf)</translation>
    </message>
    <message>
        <source>HTML report (*.html)</source>
        <translation>HTML 报告 (*.html)</translation>
    </message>
    <message>
        <source>CSV of the figures (*.csv)</source>
        <translation>CSV 数据表 (*.csv)</translation>
    </message>
    <message>
        <source>The picture is on the clipboard.</source>
        <translation>图片已复制到剪贴板。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::LessonsPage</name>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Train every epoch (much longer)</source>
        <translation>完整训练每一轮（耗时长得多）</translation>
    </message>
    <message>
        <source>The code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Measure longer</source>
        <translation>延长测量</translation>
    </message>
    <message>
        <source>Run the lesson again, with three times as long for each race.</source>
        <translation>重新运行本课，每场比赛的时间延长到三倍。</translation>
    </message>
    <message>
        <source>See it on a real GPU</source>
        <translation>看看真实 GPU 的结果</translation>
    </message>
    <message>
        <source>Opens a recording from another computer.</source>
        <translation>打开来自另一台电脑的录像。</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Without this, each race samples rounds and estimates its epochs.</source>
        <translation>不选此项时，每场比赛只抽样若干计时段，并估计每轮用时。</translation>
    </message>
    <message>
        <source>+ Open a lesson file…</source>
        <translation>+ 打开课程文件…</translation>
    </message>
    <message>
        <source>A lesson is a JSON file that you can write yourself.</source>
        <translation>课程是一个 JSON 文件，你可以自己编写。</translation>
    </message>
    <message>
        <source>Open a lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>Lessons (*.json);;All files (*)</source>
        <translation>课程 (*.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>A lesson is running. Stop it first.</source>
        <translation>有课程正在运行。请先停止。</translation>
    </message>
    <message>
        <source>Predict this.</source>
        <translation>把此项选为预测。</translation>
    </message>
    <message>
        <source>Run every epoch</source>
        <translation>运行每一轮</translation>
    </message>
    <message>
        <source>Run (about %1 s)</source>
        <translation>运行（约 %1 秒）</translation>
    </message>
    <message>
        <source>What does the class predict?</source>
        <translation>全班的预测是什么？</translation>
    </message>
    <message>
        <source>1–9 predict · Space runs · G real GPU · ← → other lessons</source>
        <translation>1–9 预测 · 空格 运行 · G 真实 GPU · ← → 切换课程</translation>
    </message>
    <message>
        <source>The class predicted “%1”.</source>
        <translation>大家的预测是“%1”。</translation>
    </message>
    <message>
        <source>The class predicted “%1”, and was right.</source>
        <translation>大家的预测是“%1”，猜对了。</translation>
    </message>
    <message>
        <source>The class predicted “%1”, but it came out otherwise.</source>
        <translation>大家的预测是“%1”，但结果并非如此。</translation>
    </message>
    <message>
        <source>Back to this computer</source>
        <translation>回到这台电脑</translation>
    </message>
    <message>
        <source>Show the last result</source>
        <translation>显示上次的结果</translation>
    </message>
    <message>
        <source>Ask again</source>
        <translation>重新提问</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::LibraryModel</name>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::LibraryPage</name>
    <message>
        <source>Back to the library</source>
        <translation>返回记录库</translation>
    </message>
    <message>
        <source>Search titles, notes, outcomes and settings</source>
        <translation>搜索标题、备注、结果和设置</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>记录库</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>What was changed between the selected races, and what came of it.</source>
        <translation>所选比赛之间改动了什么，结果如何。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Merge a class…</source>
        <translation>汇总全班…</translation>
    </message>
    <message>
        <source>One chart and table from a folder of result files. You can also drop the folder here.</source>
        <translation>把一个文件夹中的结果文件汇总成一张图和一张表。也可以把文件夹拖到这里。</translation>
    </message>
    <message>
        <source>Choose the folder of result files</source>
        <translation>选择存放结果文件的文件夹</translation>
    </message>
    <message>
        <source>%1 is a map, and only races are compared.</source>
        <translation>%1 是对比图，只有比赛才能比较。</translation>
    </message>
    <message>
        <source>Deleted %1.</source>
        <translation>已删除 %1。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>The results will be read when the measurement has ended.</source>
        <translation>测量结束后再读取这些结果。</translation>
    </message>
    <message>
        <source>Reading the results…</source>
        <translation>正在读取结果…</translation>
    </message>
    <message>
        <source>Skipped %1. %2</source>
        <translation>已跳过 %1。%2</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>The library is empty</source>
        <translation>记录库是空的</translation>
    </message>
    <message>
        <source>Every race and map is kept here as it runs, from the window or the command line.</source>
        <translation>无论从窗口还是命令行运行，每场比赛和每张对比图都会随时保存在这里。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::LogPanel</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::MainWindow</name>
    <message>
        <source>The settings are those of %1. To put your name on the result, fill in Label under More settings.</source>
        <translation>已采用 %1 的设置。要在结果上署名，请填写“更多设置”下的“结果名称”。</translation>
    </message>
    <message>
        <source>A name for it, such as your own. Without one, the file&apos;s name stands in.</source>
        <translation>给它起个名字，比如你的姓名。留空则使用文件名。</translation>
    </message>
    <message>
        <source>There is no result to save. Run a race, or select one in the library.</source>
        <translation>没有可保存的结果。请运行一场比赛，或在记录库中选择一场。</translation>
    </message>
    <message>
        <source>Save the result</source>
        <translation>保存结果</translation>
    </message>
    <message>
        <source>Result (*.json)</source>
        <translation>结果 (*.json)</translation>
    </message>
    <message>
        <source>Save the experiment</source>
        <translation>保存实验</translation>
    </message>
    <message>
        <source>experiment</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Experiment (*.json)</source>
        <translation>实验 (*.json)</translation>
    </message>
    <message>
        <source>Saved. Others will need the model too, so keep %1 in the same folder, and hand out both.</source>
        <translation>已保存。别人也需要这个模型，所以请把 %1 放在同一个文件夹中，一起分发。</translation>
    </message>
    <message>
        <source>Saved. Others will need the data too, so hand out %1 with the file.</source>
        <translation>已保存。其他人也需要这份数据，请把 %1 和该文件一起分发。</translation>
    </message>
    <message>
        <source>Saved, but it names the data by a path on this computer. To hand it out, save it in the folder that holds %1, and give others both.</source>
        <translation>已保存，但文件里记的是数据在本机上的路径。若要分发，请把它保存到 %1 所在的文件夹，并把两者一起交给别人。</translation>
    </message>
    <message>
        <source>Export as PyTorch script</source>
        <translation>导出为 PyTorch 脚本</translation>
    </message>
    <message>
        <source>Python script (*.py)</source>
        <translation>Python 脚本 (*.py)</translation>
    </message>
    <message>
        <source>Writing the script and its data…</source>
        <translation>正在写入脚本及其数据…</translation>
    </message>
    <message>
        <source>Exported %1</source>
        <translation>已导出 %1</translation>
    </message>
    <message>
        <source>&amp;Present</source>
        <translation>演示(&amp;P)</translation>
    </message>
    <message>
        <source>The language changes when the measurement has ended.</source>
        <translation>测量结束后将切换语言。</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>比赛</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>对比图</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>记录库</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Full screen with large type, driven from the keyboard (F5).</source>
        <translation>全屏大字显示，用键盘操作（F5）。</translation>
    </message>
    <message>
        <source>Save slide</source>
        <translation>保存幻灯片</translation>
    </message>
    <message>
        <source>Saves the main charts under the answer as one picture.</source>
        <translation>把结论和主要图表保存为一张图片。</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Space pauses</source>
        <translation>空格 暂停</translation>
    </message>
    <message>
        <source>Esc stops</source>
        <translation>Esc 停止</translation>
    </message>
    <message>
        <source>Page Down turns</source>
        <translation>Page Down 翻页</translation>
    </message>
    <message>
        <source>Esc leaves</source>
        <translation>Esc 退出</translation>
    </message>
    <message>
        <source>Save or copy the page or one chart.</source>
        <translation>保存或复制整个页面或单张图表。</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;How it works, and the keys</source>
        <translation>工作原理与按键(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Devices</source>
        <translation>设备(&amp;D)</translation>
    </message>
    <message>
        <source>Add C&amp;UDA…</source>
        <translation>添加 CUDA(&amp;U)…</translation>
    </message>
    <message>
        <source>Set up P&amp;yTorch…</source>
        <translation>安装 PyTorch(&amp;Y)…</translation>
    </message>
    <message>
        <source>&amp;Check this computer</source>
        <translation>检查本机(&amp;C)</translation>
    </message>
    <message>
        <source>Open the &amp;log folder</source>
        <translation>打开日志文件夹(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;About Breakeven</source>
        <translation>关于 Breakeven(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a result, map, experiment, lesson, model or data set</source>
        <translation>打开结果、对比图、实验、课程、模型或数据集</translation>
    </message>
    <message>
        <source>Open a &amp;folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open a folder of results or of data</source>
        <translation>打开存放结果或数据的文件夹</translation>
    </message>
    <message>
        <source>&amp;Recorded examples</source>
        <translation>示例录像(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save the result…</source>
        <translation>保存结果(&amp;S)…</translation>
    </message>
    <message>
        <source>Save the e&amp;xperiment…</source>
        <translation>保存实验(&amp;X)…</translation>
    </message>
    <message>
        <source>Export as &amp;PyTorch script…</source>
        <translation>导出为 PyTorch 脚本(&amp;P)…</translation>
    </message>
    <message>
        <source>Save the s&amp;lide…</source>
        <translation>保存幻灯片(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;Copy the slide</source>
        <translation>复制幻灯片(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>导出(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Start</source>
        <translation>开始(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Pause or resume</source>
        <translation>暂停或继续(&amp;P)</translation>
    </message>
    <message>
        <source>S&amp;top</source>
        <translation>停止(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::MapPage</name>
    <message>
        <source>Draw the map</source>
        <translation>绘制对比图</translation>
    </message>
    <message>
        <source>Measure the missing cells, and then those near the line.</source>
        <translation>先测量缺少的格，再测量持平线附近的格。</translation>
    </message>
    <message>
        <source>See a real GPU&apos;s map</source>
        <translation>查看真实 GPU 的对比图</translation>
    </message>
    <message>
        <source>Opens a recording from another computer.</source>
        <translation>打开来自另一台电脑的录像。</translation>
    </message>
    <message>
        <source>Rival</source>
        <translation>对手</translation>
    </message>
    <message>
        <source>The contender that the map compares with the first.</source>
        <translation>对比图中与第一位选手比较的选手。</translation>
    </message>
    <message>
        <source>This is a recording. The button below measures on this computer.</source>
        <translation>这是一段录像。下方的按钮可在本机上测量。</translation>
    </message>
    <message>
        <source>G real GPU · ← → enlarge a chart</source>
        <translation>G 真实 GPU · ← → 放大图表</translation>
    </message>
    <message>
        <source>Measuring</source>
        <translation>正在测量</translation>
    </message>
    <message>
        <source>A map is being drawn. Stop it first.</source>
        <translation>正在绘制对比图。请先停止。</translation>
    </message>
    <message>
        <source>Measure longer</source>
        <translation>延长测量</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Measure on this computer</source>
        <translation>在本机上测量</translation>
    </message>
    <message>
        <source>From which batch size and width on does the GPU win?</source>
        <translation>批量和宽度达到多大时，GPU 开始获胜？</translation>
    </message>
    <message>
        <source>The map samples a few rounds in each cell, coarse cells first, and spends what is left near the line.</source>
        <translation>对比图在每一格抽样几个计时段，先粗后细，剩余的时间用在持平线附近。</translation>
    </message>
    <message>
        <source>Drawing the map…</source>
        <translation>正在绘制对比图…</translation>
    </message>
    <message>
        <source>%1 of %2 cells are measured, %3.</source>
        <translation>已测量 %1/%2 格，%3。</translation>
    </message>
    <message>
        <source>estimated in %1 of %2 cells</source>
        <translation>已估计 %2 格中的 %1 格</translation>
    </message>
    <message>
        <source>Each cell is a race cut short, so its time per epoch is an estimate.</source>
        <translation>每个格子都是一场缩短的比赛，所以每轮用时是估计值。</translation>
    </message>
    <message>
        <source>Click a cell to open it as a race.</source>
        <translation>点击一格，可把它作为比赛打开。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ModelPicker</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Built as</source>
        <translation>构建方式</translation>
    </message>
    <message>
        <source>A class, function or variable of the file, or a call such as Net(784, width, 10). The word width stands for the model width.</source>
        <translation>文件中的类、函数或变量，或者 Net(784, width, 10) 这样的调用。width 代表模型宽度。</translation>
    </message>
    <message>
        <source>Open a .py file or notebook…</source>
        <translation>打开 .py 文件或 Notebook…</translation>
    </message>
    <message>
        <source>An installed model…</source>
        <translation>已安装的模型…</translation>
    </message>
    <message>
        <source>You can also drop the file on the window.</source>
        <translation>也可以把文件拖到窗口上。</translation>
    </message>
    <message>
        <source>Open a PyTorch model</source>
        <translation>打开 PyTorch 模型</translation>
    </message>
    <message>
        <source>Python code (*.py *.ipynb)</source>
        <translation>Python 代码 (*.py *.ipynb)</translation>
    </message>
    <message>
        <source>An installed model</source>
        <translation>已安装的模型</translation>
    </message>
    <message>
        <source>A module of your Python, a colon, and the call that builds the model:</source>
        <translation>你的 Python 中的模块名、冒号，以及构建模型的调用：</translation>
    </message>
    <message>
        <source>To race %1, Breakeven must run its code, with your rights and in no sandbox. Allow only code that you trust.</source>
        <translation>要让 %1 参赛，Breakeven 必须以你的权限运行它的代码，且没有沙箱隔离。请只允许你信任的代码。</translation>
    </message>
    <message>
        <source>Allow and run</source>
        <translation>允许并运行</translation>
    </message>
    <message>
        <source>Its code has not run yet.</source>
        <translation>它的代码还没有运行过。</translation>
    </message>
    <message>
        <source>Try it…</source>
        <translation>试运行…</translation>
    </message>
    <message>
        <source>Trying one batch…</source>
        <translation>正在试运行一个批量…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>The file has several models.</source>
        <translation>文件中有多个模型。</translation>
    </message>
    <message>
        <source>Choose one…</source>
        <translation>选择一个…</translation>
    </message>
    <message>
        <source>The model does not take this data. It takes inputs of the shape %1.</source>
        <translation>模型不接受这份数据。它接受形状为 %1 的输入。</translation>
    </message>
    <message>
        <source>Use %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>Your own model runs in PyTorch, and none was found.</source>
        <translation>你自己的模型需要在 PyTorch 中运行，但没有找到 PyTorch。</translation>
    </message>
    <message>
        <source>Set up PyTorch…</source>
        <translation>安装 PyTorch…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::Page</name>
    <message>
        <source>Every figure, and the reasons for doubt.</source>
        <translation>全部数字，以及存疑的原因。</translation>
    </message>
    <message>
        <source>Export or copy this chart</source>
        <translation>导出或复制此图表</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>There is nothing to export yet.</source>
        <translation>还没有可导出的内容。</translation>
    </message>
    <message>
        <source>%1 Details has more.</source>
        <translation>%1更多内容见“详情”。</translation>
    </message>
    <message>
        <source>Details (warnings: %1)</source>
        <translation>详情（%1 条警告）</translation>
    </message>
    <message>
        <source>← → enlarge a chart</source>
        <translation>← → 放大图表</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::PatchView</name>
    <message>
        <source>What to change</source>
        <translation>要改什么</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Apply it in the script&apos;s folder, with patch -p1.</source>
        <translation>在脚本所在的文件夹中用 patch -p1 应用它。</translation>
    </message>
    <message>
        <source>Prove it with these ticks</source>
        <translation>按勾选项重新验证</translation>
    </message>
    <message>
        <source>Runs fresh trials of the new patch against the original.</source>
        <translation>用新补丁与原脚本重新试验。</translation>
    </message>
    <message>
        <source>The text is on the clipboard.</source>
        <translation>文本已复制到剪贴板。</translation>
    </message>
    <message>
        <source>The changes appear here once they are proven.</source>
        <translation>改动得到证实后会显示在这里。</translation>
    </message>
    <message>
        <source>There is nothing to change.</source>
        <translation>没有需要改动的地方。</translation>
    </message>
    <message>
        <source>Also %1: %2× faster, but it changes what is learned</source>
        <translation>同时使用%1：速度达到 %2 倍，但会改变学到的结果</translation>
    </message>
    <message>
        <source>Save the patch</source>
        <translation>保存补丁</translation>
    </message>
    <message>
        <source>Patch (*.diff)</source>
        <translation>补丁 (*.diff)</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::PyTorchDialog</name>
    <message>
        <source>Download and set up</source>
        <translation>下载并安装</translation>
    </message>
    <message>
        <source>Goes on from where an earlier download ended.</source>
        <translation>从上次下载中断的地方继续。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Delete this Python, and what was downloaded.</source>
        <translation>删除这份 Python 和已下载的文件。</translation>
    </message>
    <message>
        <source>Set up PyTorch</source>
        <translation>安装 PyTorch</translation>
    </message>
    <message>
        <source>I accept these terms, and want the build for my NVIDIA card (about 3 GB)</source>
        <translation>我接受这些条款，并需要适用于我的 NVIDIA 显卡的版本（约 3 GB）</translation>
    </message>
    <message>
        <source>PyTorch is set up.</source>
        <translation>PyTorch 已安装。</translation>
    </message>
    <message>
        <source>PyTorch is removed.</source>
        <translation>PyTorch 已移除。</translation>
    </message>
    <message>
        <source>Your own models run in PyTorch. This downloads Python, PyTorch and torchvision from conda-forge, some hundred MB, into %1. Nothing else on the computer changes.</source>
        <translation>你自己的模型需要在 PyTorch 中运行。这会从 conda-forge 下载 Python、PyTorch 和 torchvision（几百 MB）到 %1。电脑上的其他内容不会改变。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::RacePage</name>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Plot the loss on a logarithmic axis.</source>
        <translation>用对数坐标轴绘制损失。</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>按步数</translation>
    </message>
    <message>
        <source>Plot the loss against steps. Equal curves show that all did the same work.</source>
        <translation>损失曲线以步数为横轴。曲线重合说明大家做的工作相同。</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数坐标</translation>
    </message>
    <message>
        <source>Make it faster</source>
        <translation>让它更快</translation>
    </message>
    <message>
        <source>Tries what may help for about two minutes, and proves the gain.</source>
        <translation>用大约两分钟尝试可能有效的改动，并证实提速。</translation>
    </message>
    <message>
        <source>Measure longer</source>
        <translation>延长测量</translation>
    </message>
    <message>
        <source>Race again with four times the epochs.</source>
        <translation>把训练轮数增至四倍，再比一次。</translation>
    </message>
    <message>
        <source>See it on a real GPU</source>
        <translation>看看真实 GPU 的结果</translation>
    </message>
    <message>
        <source>The recorded race of a real GPU against its CPU that is nearest to your settings.</source>
        <translation>与你的设置最接近的一场真实 GPU 对 CPU 的比赛录像。</translation>
    </message>
    <message>
        <source>Play this race again from its stored rounds. Nothing is trained.</source>
        <translation>根据保存的计时段回放这场比赛，不会进行训练。</translation>
    </message>
    <message>
        <source>More charts</source>
        <translation>更多图表</translation>
    </message>
    <message>
        <source>Where a step&apos;s time goes, what the model learned, and the trials.</source>
        <translation>每一步的时间去向、模型学到的内容，以及各次试验。</translation>
    </message>
    <message>
        <source>This race is the outlined cell. Its losses were not recorded.</source>
        <translation>这场比赛就是加框的那一格，它的损失没有记录。</translation>
    </message>
    <message>
        <source>The last race</source>
        <translation>上一场比赛</translation>
    </message>
    <message>
        <source>A recorded race</source>
        <translation>比赛录像</translation>
    </message>
    <message>
        <source>Your settings</source>
        <translation>你的设置</translation>
    </message>
    <message>
        <source>Space plays · B, W change the size · ← → enlarge</source>
        <translation>空格 播放 · B、W 改变大小 · ← → 放大</translation>
    </message>
    <message>
        <source>Your settings:</source>
        <translation>你的设置：</translation>
    </message>
    <message>
        <source>%1: larger</source>
        <translation>增大%1</translation>
    </message>
    <message>
        <source>%1: smaller</source>
        <translation>减小%1</translation>
    </message>
    <message>
        <source>Run on this computer</source>
        <translation>在本机上运行</translation>
    </message>
    <message>
        <source>Your files stay as they are.</source>
        <translation>你的文件保持原样。</translation>
    </message>
    <message>
        <source>The race has no time limit.</source>
        <translation>比赛没有时间上限。</translation>
    </message>
    <message>
        <source>The settings have changed, and the charts are still of the last race.</source>
        <translation>设置已更改，图表仍是上一场比赛的。</translation>
    </message>
    <message>
        <source>%1 is ahead</source>
        <translation>%1 领先</translation>
    </message>
    <message>
        <source>Batch %1, width %2: %3</source>
        <translation>批量 %1、宽度 %2：%3</translation>
    </message>
    <message>
        <source>Move a slider for other recorded races.</source>
        <translation>拖动滑块可查看其他比赛录像。</translation>
    </message>
    <message>
        <source>This is the recording that is nearest to your settings.</source>
        <translation>这是与你的设置最接近的录像。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>The speed-up is the mean of trials in fresh processes. The interval is where the next run should fall, 19 times in 20.</source>
        <translation>加速比是在新进程中多次试验的平均值。下一次运行有 95% 的可能落在这个区间内。</translation>
    </message>
    <message>
        <source>The speed-up is the ratio of the two total times. The interval is how far that may be off in this race; another race can differ by more.</source>
        <translation>加速比是两个总用时之比。区间表示它在本场比赛中可能的偏差；另一场比赛的差别可能更大。</translation>
    </message>
    <message>
        <source>The speed-up is the median over many short rounds. The interval is how far that may be off in this race; another race can differ by more.</source>
        <translation>加速比是许多短计时段的中位数。区间表示它在本场比赛中可能的偏差；再比一场，差别可能更大。</translation>
    </message>
    <message>
        <source>Short trials are confirming this. Stop keeps the answer as it stands.</source>
        <translation>正在用简短的试验确认。点击“停止”会保留当前的结论。</translation>
    </message>
    <message>
        <source>Try it: %1</source>
        <translation>试一试：%1</translation>
    </message>
    <message>
        <source>This races again, with that as one more contender.</source>
        <translation>把它作为一位新选手，再比一场。</translation>
    </message>
    <message>
        <source>This is a recording. The button below measures on this computer.</source>
        <translation>这是一段录像。下方的按钮可在本机上测量。</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>Epoch %1 of %2</source>
        <translation>第 %1/%2 轮</translation>
    </message>
    <message>
        <source>%1 until the time limit</source>
        <translation>%1（至时间上限）</translation>
    </message>
    <message>
        <source>A race is running. Stop it first.</source>
        <translation>有比赛正在进行。请先停止。</translation>
    </message>
    <message>
        <source>End replay</source>
        <translation>结束回放</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Is training faster on the CPU or the GPU?</source>
        <translation>训练在 CPU 上快，还是在 GPU 上快？</translation>
    </message>
    <message>
        <source>The race takes up to about %1 seconds.</source>
        <translation>比赛最多约需 %1 秒。</translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation>正在回放…</translation>
    </message>
    <message>
        <source>Racing…</source>
        <translation>正在比赛…</translation>
    </message>
    <message>
        <source>A recording, played %1× as fast as it ran.</source>
        <translation>这是录像，以 %1 倍速播放。</translation>
    </message>
    <message>
        <source>The race ended early; this is what it had measured.</source>
        <translation>比赛提前结束；这是已测得的部分。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::RunControls</name>
    <message>
        <source>Start measuring</source>
        <translation>开始测量</translation>
    </message>
    <message>
        <source>Pause between two rounds, so that no time is spoilt</source>
        <translation>在两个计时段之间暂停，以免影响计时</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop, and keep what was measured</source>
        <translation>停止，并保留已测得的结果</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Go on without tuning. The device may look slower than it is.</source>
        <translation>不调优，直接继续。设备可能显得比实际慢。</translation>
    </message>
    <message>
        <source>Another page is measuring. Wait for it, or stop it first.</source>
        <translation>另一个页面正在测量。请等它结束，或先将其停止。</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>正在启动</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Going on</source>
        <translation>正在继续</translation>
    </message>
    <message>
        <source>Stopping</source>
        <translation>正在停止</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::ScriptPicker</name>
    <message>
        <source>Set up PyTorch…</source>
        <translation>安装 PyTorch…</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>Runs in</source>
        <translation>运行于</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>What you would type after the script&apos;s name. Put a value with spaces in double quotes.</source>
        <translation>你平时写在脚本名之后的内容。含空格的值请放在双引号中。</translation>
    </message>
    <message>
        <source>Put an argument in double quotes, not in single ones.</source>
        <translation>请用双引号而不是单引号括起参数。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>You can also drop the file on the window.</source>
        <translation>也可以把文件拖到窗口上。</translation>
    </message>
    <message>
        <source>The script&apos;s folder</source>
        <translation>脚本所在的文件夹</translation>
    </message>
    <message>
        <source>Open a training script</source>
        <translation>打开训练脚本</translation>
    </message>
    <message>
        <source>Python code (*.py *.ipynb)</source>
        <translation>Python 代码 (*.py *.ipynb)</translation>
    </message>
    <message>
        <source>The folder to run the script in</source>
        <translation>运行脚本的文件夹</translation>
    </message>
    <message>
        <source>Breakeven will run %1 with your rights. It keeps an ordinary script from changing your files or reaching a tracker, but cannot hold back a hostile one. Allow only a script that you trust.</source>
        <translation>Breakeven 将以你的权限运行 %1。它能防止普通脚本改动你的文件或连接跟踪服务，但防不住恶意脚本。请只允许你信任的脚本。</translation>
    </message>
    <message>
        <source>Allow and run</source>
        <translation>允许并运行</translation>
    </message>
    <message>
        <source>A script runs in your own PyTorch, and none was found.</source>
        <translation>脚本在你自己的 PyTorch 中运行，但没有找到。</translation>
    </message>
</context>
<context>
    <name>breakeven::ui::SetupDialog</name>
    <message>
        <source>I accept these terms</source>
        <translation>我接受这些条款</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>What has arrived is kept for the next time.</source>
        <translation>已下载的部分会保留，供下次继续。</translation>
    </message>
    <message>
        <source>CUDA&apos;s libraries are NVIDIA&apos;s and not free software. Its terms for &lt;a href=&apos;%1&apos;&gt;CUDA&lt;/a&gt; and for &lt;a href=&apos;%2&apos;&gt;cuDNN&lt;/a&gt; apply.</source>
        <translation>CUDA 的库属于 NVIDIA，不是自由软件，适用其 &lt;a href=&apos;%1&apos;&gt;CUDA&lt;/a&gt; 和 &lt;a href=&apos;%2&apos;&gt;cuDNN&lt;/a&gt; 条款。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
</TS>
