<clientmsg><tid>1</tid><text>pathgrade case 0
</text></clientmsg>
<error>
  <kind>InvalidRead</kind>
  <what>Invalid read of size 4</what>
  <stack>
    <frame><obj>/scratch/tools/harness</obj><fn>path_from_parents</fn></frame>
    <frame><obj>/scratch/made/bfs.so</obj><fn>bfs</fn><file>bfs.c</file><line>31</line></frame>
  </stack>
  <auxwhat>Address 0x4a5b040 is 0 bytes inside a block of size 8 free'd</auxwhat>
  <stack>
    <frame><obj>/scratch/made/bfs.so</obj><fn>bfs</fn><file>bfs.c</file><line>29</line></frame>
  </stack>
</error>
<leak_summary><still_reachable><bytes>1,024</bytes></leak_summary>
<error>
  <kind>Leak_DefinitelyLost</kind>
  <xwhat><text>8 (+8) bytes in 1 (+1) blocks are definitely lost in new loss record 1 of 4</text></xwhat>
  <stack>
    <frame><obj>/scratch/made/bfs.so</obj><fn>bfs</fn><file>bfs.c</file><line>12</line></frame>
  </stack>
</error>
<clientmsg><tid>1</tid><text>pathgrade case 1
</text></clientmsg>
<clientmsg><tid>1</tid><text>pathgrade case -1
</text></clientmsg>
<error>
  <kind>Leak_DefinitelyLost</kind>
  <xwhat><text>printed again at exit</text></xwhat>
</error>
</valgrindoutput>
