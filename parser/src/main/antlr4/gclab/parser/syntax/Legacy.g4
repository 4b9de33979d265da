// The log of JDK 5 to 8. See Frame.g4.
//
// A record there may span lines and be interrupted by another thread's, so no line need be a whole
// one. A line is read as a row of items, and LegacyRecords matches their brackets across lines.
grammar Legacy;

tokens { INT, DEC, DATE, HEX, WORD, MARK }

// How a line begins.
opening
    // OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on ...
    : ('Java' | 'OpenJDK') ~'for'+ 'for' ~'JRE'+ 'JRE' note+                 #banner
    // Memory: 4k page, physical 24681188k(24018784k free), swap 0k(0k free)
    | 'Memory' ':' INT 'k' 'page' ',' 'physical' physical=INT 'k'            #memory
    // CommandLine flags: -XX:InitialHeapSize=402653184 ...
    | ('CommandLine' 'flags' ':')? first='-' 'XX' ':'                        #flags
    // 2026-03-04 09:15:02 GC log file created /var/log/gc.log.3
    | INT '-' INT '-' INT INT ':' INT ':' INT 'GC' 'log' 'file'? created='created'? #rotation
    // # Simulated by gclab: no JVM wrote this log.
    | '#' 'Simulated' 'by' 'gclab'                                           #simulated
    // region size 1024K, 5 young (5120K), 1 survivors (1024K)
    | 'region' 'size' size                                                   #regionSize
    // concurrent-mark-sweep perm gen total 21248K, used 8934K
    | ('PSPermGen' 'total' | ('compacting' | 'concurrent' '-' 'mark' '-' .) 'perm') #permGenTotal
    // par new generation total 19136K, used 5K [0x00000000f8000000, 0x00000000f94c0000, 0x00000000faaa0000)
    | (young=('PSYoungGen' | 'par' | 'def') | whole='garbage' | 'PSOldGen' | 'ParOldGen' | 'tenured'
      | 'concurrent' 'mark') ~'['* '[' HEX ',' HEX ',' HEX ')' EOF           #reservation
    | 'Heap' EOF                                                             #exit
    // 12.345: RevokeBias   [ 10  0  1 ]  [ 0  0  0  0  0 ]  0
    | uptime=DEC ':' operation '[' INT INT INT ']' '[' INT INT sync=INT cleanup=INT work=INT ']' #safepointRow
    // 1:   52411   4193288  [C
    | (INT ':' INT INT
    // ###   OLD 0x00000000fc000000-0x00000000fc100000 ...
      | '#' '#' '#')                                                         #tableRow
    | detail                                                                 #knownDetail
    | .                                                                      #unknownOpening
    ;

item
    // 2026-03-04T09:15:02.118+0530:
    : DATE                                                                   #dateStamp
    // 52.310:, or 52.31052.310: when two threads write at once
    | DEC DEC? (':' | next=DATE)                                             #uptimeStamp
    // #12:, which is PrintGCID's, or what is left of a stamp
    | ('#' INT)? ':'                                                         #strayColon
    // [CMS-concurrent-mark: 0.032/0.041 secs]
    | '[' ('CMS' | 'ASCMS') '-' 'concurrent' '-' title (':' DEC '/' took=DEC 'secs')? ']' #cmsPhase
    // [GC concurrent-mark-end, 0.0210 secs]
    | '[' 'GC' 'concurrent' '-' title (',' took=DEC ('secs' | 'sec')? ']' | ~('[' | ']')* ']') #g1Phase
    // Either half of one of those that another thread's output has torn apart
    | ('[' ('CMS' '-' | 'GC') 'concurrent' | DEC '/' DEC 'secs' ']')         #tornPhase
    // [Pause Init Mark, 0.412 ms]
    | '[' kind=('Pause' | 'Concurrent') title note* change? ',' (took=DEC 'ms' | 'start') ']' #shenandoahStep
    // The end of one of those, where another thread's output has come between
    | change? ',' took=DEC 'ms' ']'                                          #shenandoahTail
    // [Times: user=0.03 sys=0.00, real=0.01 secs]
    | '[' 'Times' ':' 'user' '=' DEC 'sys' '=' DEC ',' 'real' '=' DEC 'secs' ']' #cpu
    // [FinalReference, 18 refs, 0.0000050 secs]
    | '[' type=('SoftReference' | 'WeakReference' | 'FinalReference' | 'PhantomReference' | 'JNI')
      title? ',' (INT 'refs' ',')* DEC 'secs' ']'                            #references
    // [1 CMS-remark: 91502K(174784K)]
    | '[' INT ('CMS' | 'ASCMS') '-' (initial='initial' '-' 'mark' | 'remark') ':' occupancy ']' #cmsMark
    // [YG occupancy: 56903 K (78656 K)]
    | '[' 'YG' 'occupancy' ':' occupancy ']'                                 #youngOccupancy
    // [Eden: 24.0M(24.0M)->0.0B(21.0M) Survivors: 0.0B->3072.0K Heap: 24.0M(64.0M)->9.1M(64.0M)]
    | '[' 'Eden' ':' change 'Survivors' ':' change 'Heap' ':' change ']'     #g1Sizes
    // [ 24M->9M(64M)]
    | '[' change ']'                                                         #earlyG1Sizes
    // [Parallel Time: 8.2 ms, GC Workers: 4]
    | '[' 'Parallel' 'Time' ':' DEC 'ms' ',' 'GC' 'Workers' ':' INT ']'      #g1Workers
    // [Object Copy (ms): Min: 6.1, Avg: 6.3, Max: 6.4, Diff: 0.3, Sum: 25.2], [Ref Proc: 0.4 ms]
    | '[' title ('(' 'ms' ')' ':' ('Min' ':' DEC ',' 'Avg' ':' took=DEC ~('[' | ']')* | took=DEC)
      | ':' took=DEC 'ms') ']'                                               #g1Time
    // [ParNew 8128K->902K(32576K), 0.0061 secs], which is how JDK 5 logs a pause without details
    | '[' 'ParNew' change ',' DEC 'secs' ']'                                 #bareParNew
    // [Unloading class sun.reflect.GeneratedMethodAccessor7], [G1Ergonomics (Heap Sizing) ...]
    | '[' ~('[' | ']' | '->' | 'secs')* ']'                                  #aside
    // [Pause Degenerated GC (Mark)
    | '[' kind=('Pause' | 'Concurrent') title note*                          #shenandoahHead
    // [weak refs processing
    | '[' phaseName                                                          #phaseOpens
    // [GC pause
    | '[' full='Full'? 'GC' step=('pause' | 'remark' | 'cleanup')?           #pauseOpens
    // [CMS Perm :
    | '[' (('CMS' | 'ASCMS')? 'Perm' | 'PSPermGen' | 'Metaspace')            #classSpaceOpens
    // [ParNew
    | '[' name=('DefNew' | 'ParNew' | 'ASParNew' | 'PSYoungGen' | 'Tenured' | 'CMS' | 'ASCMS'
      | 'PSOldGen' | 'ParOldGen')                                            #generationOpens
    | '[' word                                                               #otherOpens
    // 52480K->6475K(59008K)
    | change                                                                 #sizes
    // 100206K(253440K)
    | occupancy                                                              #unchangedSizes
    // , 0.0162167 secs]
    | (comma=','? DEC 'secs')? ']'                                           #closes
    // (concurrent mode failure)
    | '(' title ')'                                                          #remarkOnPause
    | '--' '--'+                                                             #dashes
    // [GC-- [PSYoungGen: ...
    | '--'                                                                   #copyingFailed
    // icms_dc=5
    | 'icms_dc'                                                              #dutyCycle
    // Desired survivor size 3342336 bytes, new threshold 1 (max 6)
    | 'Desired' 'survivor' 'size' INT 'bytes' ',' 'new' 'threshold' INT '(' 'max' INT ')' #tenuring
    // - age   1:    6600728 bytes,    6600728 total
    | '-' 'age' INT ':' INT 'bytes'                                          #age
    // GC time would exceed GCTimeLimit of 98%
    | ('exceed' | 'exceeding') 'GCTimeLimit'                                 #overheadLimit
    // Total time for which application threads were stopped: 0.0165 seconds, Stopping threads ...
    | 'Total' 'time' 'for' 'which' title ':' total=DEC 'seconds'
      (',' title ':' reaching=DEC 'seconds')?                                #stopped
    // Trigger: Free (12M) is below minimum threshold (51M)
    | 'Trigger' ':' title note?                                              #trigger
    | .                                                                      #text
    ;

// (G1 Evacuation Pause)
pauseNote : note | . ;

phaseName
    : 'Rescan' | 'weak' 'refs' 'processing' | 'class' 'unloading' | 'scrub' title
    | 'GC' ('ref' '-' 'proc' | 'aggregate' | 'Worker') | 'Finalize' 'Marking' | 'Unloading'
    | 'Class' 'Histogram' | 'Heap' 'Dump'
    ;

// The first words of lines that hold nothing of use, by the flag that prints them.
detail
    // PrintHeapAtGC, and the summary at exit
    : '{'? 'Heap' ('before' | 'after') | '}' (EOF | ',')
    | ('par' | 'def') 'new' | ('eden' | 'from' | 'to' | 'the' | 'object' | 'class' | 'ro' | 'rw' | 'lgrp' INT)? 'space'
    | ('PSYoungGen' | 'PSOldGen' | 'ParOldGen') 'total' | 'Metaspace' 'used'
    | 'tenured' 'generation' | 'concurrent' '-'? 'mark' | 'garbage' '-' 'first'
    | 'No' 'shared' 'spaces' | '/' 'proc' '/' 'meminfo'
    // PrintGCApplicationConcurrentTime
    | 'Application' 'time'
    // PrintAdaptiveSizePolicy
    | 'AdaptiveSizeStart' | 'AdaptiveSizeStop' | 'AdaptiveSizePolicy' | 'PSAdaptiveSizePolicy'
    | 'UseAdaptiveSizePolicy' | 'avg_survived_padded_avg' | 'PSYoungGen' ':' ':' | 'Young' 'generation'
    | 'Tenured' 'generation' | 'Tenuring' 'threshold' | 'GC' 'overhead' '('
    // PrintFLSStatistics, PrintCMSStatistics, PrintCMSInitiationStatistics
    | ('Before' | 'After') 'GC' | 'Statistics' 'for' | 'Total' 'Free' | 'Max' 'Chunk' | 'Number' 'of' 'Blocks'
    | 'Av' '.' | 'Tree' 'Height' | 'CMS' ':' | 'free' '=' | 'size' '[' | 'bailing' | 'Finished' title INT
    | '(' ('CMS' | 'cardTable' | 'modUnionTable' | 're' '-' | 'Survivor' | INT ':') | 'CMSCollector'
    | ('time_until_cms_gen_full' | 'contiguous_available' | 'promotion_rate' | 'cms_allocation_rate'
      | 'occupancy' | 'initiatingOccupancy' | 'cms_time_since_begin' | 'cms_time_since_end') '='
    | 'metadata' 'initialized' | 'GC' 'locker' | 'BinaryTree' | 'Total' 'free' 'in' | '[' INT ']' ':'
    // PrintFLSCensus
    | 'end' 'sweep' | 'size' 'bfrsurp' | 'total_free' | ('demand' | 'growth') ':'
    | ('TOTAL' | INT) '-'? INT '-'? INT '-'? INT '-'? INT '-'? INT
    // PrintTLAB, PrintPLAB, PrintOldPLAB, PrintGCTaskTimeStamps
    | 'TLAB' | '(' 'plab_sz' | '(' 'allocated' | INT '[' INT ']' ':' | 'VM' '-' 'Thread' | 'GC' '-' 'Thread'
    // PrintClassHistogram, PrintSafepointStatistics
    | 'num' '#' | 'Total' INT INT | 'vmop' '[' | 'Polling' 'page' | 'Maximum' ('sync' | 'vm')
    | INT 'VM' 'operations'
    // G1's worker times, G1SummarizeRSetStats, PrintStringDeduplicationStatistics
    | DEC (DEC | EOF) | ('Avg' | 'Sum' | 'Min') ':' | INT '(' (INT | DEC) '%' ')' | size '(' DEC '%' ')'
    | ('Concurrent' | 'Conc') 'RS' | 'Concurrent' 'sampling' | 'Of' INT 'completed' | 'Did' INT
    | 'Static' 'structures' | INT ('occupied' | 'code') | 'Max' 'size' | 'Region' 'with'
    | 'Total' ('heap' | 'per') | ('Recent' | 'Cumulative') ('concurrent' | 'RS') | 'Current' 'rem'
    | 'Processed' INT 'cards' | 'size' '=' | 'RSet'
    // Shenandoah
    | 'Using' INT 'of' | 'Pacer' 'for' | 'Free' (':' | 'headroom') | 'Evacuation' 'Reserve' | 'Adaptive' 'CSet'
    | 'Collectable' 'Garbage' | 'Immediate' 'Garbage' | 'Cancelling' 'GC' | ('Good' | 'Bad') 'progress'
    | 'Failed' 'to' 'allocate' | 'Uncommitted' size | 'Shenandoah'
    ;

operation : (word | INT)+ ;
change    : before=size ('(' size ')')? '->' after=size ('(' capacity=size ')')? ;
occupancy : used=size '(' capacity=size ')' ;
size      : value=(INT | DEC) unit=('B' | 'K' | 'M' | 'G') ;
note      : '(' (~('(' | ')' | '[' | ']') | '(' ')')* ')' ;
title     : (word | '-' | '&')+ ;
word      : ~(INT | DEC | DATE | HEX | MARK | '[' | ']' | '(' | ')' | '{' | '}' | ':' | ',' | '=' | '-' | '--'
            | '->' | '/' | '%' | '#' | '.' | '&') ;
