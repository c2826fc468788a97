import {loadMap,createGame,renderFrame} from './dist/library/index.js';
import fs from 'fs';
let n=0; const shot=(g,o)=>fs.writeFileSync(`/tmp/ds/v${n++}.png`,renderFrame(g,{aids:true,...o}).png(o?3:6));
for(const m of['arena','crucible']){const g=createGame(loadMap("maps/"+m+".txt")).step({},8); shot(g);
const [me,...b]=g.players; g.move(me.id,m=='arena'?{x:3.5,y:6.5,angle:0}:{x:3.5,y:2.5,angle:0}); b.forEach((p,i)=>g.move(p.id,{x:8+i*1.5,y:(m=='arena'?6.2:1.6)+i*.35,angle:180})); g.step({},4);shot(g);
shot(g,{columns:160,rows:48,scale:3})}
