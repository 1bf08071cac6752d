import { Canvas, useFrame } from '@react-three/fiber';
import { loadCharacter, MeshWorld } from 'forestep';
import { type ReactNode, Suspense, use } from 'react';
import { createRoot } from 'react-dom/client';
import { follow, input, level } from './scene.js';

// Loaded once, outside React, so that a render never makes a second character.
const loading = loadCharacter({ world: new MeshWorld(level) });

function Hero(): ReactNode {
  const hero = use(loading);
  useFrame(({ camera }, dt) => {
    hero.update(dt, input);
    follow(camera, hero.object);
  });
  return <primitive object={hero.object} />;
}

createRoot(document.body.appendChild(document.createElement('main'))).render(
  <Canvas style={{ height: '100vh' }} camera={{ fov: 50 }} flat>
    <color attach="background" args={['#bcd3e6']} />
    <hemisphereLight args={['#e4efff', '#8a8274', 1.5]} />
    <directionalLight args={['#fff4e2', 2.3]} position={[-1, 2, 1]} />
    <gridHelper args={[60, 60]} position-y={0.002} />
    <primitive object={level} />
    <Suspense>
      <Hero />
    </Suspense>
  </Canvas>,
);
